; A kernel's local memory is the largest scratch that it reaches, then a piece
; for each path of calls to an allocation.
; RUN: %opt -mtriple=nvptx64-nvidia-cuda -S %s \
; RUN:   -passes='scythe-allocate-static-memory<nvidia_gpu_sm_90>' | FileCheck %s

; CHECK-LABEL: @algorithm(
; CHECK:       call ptr @__scythe_static_local_memory()
define internal void @algorithm() {
  %slots = call ptr @__scythe_group_scratch(i64 20)
  store i32 0, ptr %slots
  ret void
}

; CHECK-NOT: @allocate(
define internal ptr @allocate() noinline {
  %piece = call ptr @__scythe_allocate_local(i64 10, i64 16)
  ret ptr %piece
}

; CHECK-LABEL: @both(
; CHECK-SAME:  [[BOTH:#[0-9]+]]
; CHECK:       %private.memory = alloca [16 x i8], align 8
; CHECK:       getelementptr inbounds i8, ptr %{{.*}}, i64 32
; CHECK:       getelementptr inbounds i8, ptr %{{.*}}, i64 48
; CHECK:       getelementptr i8, ptr %private.memory, i64 8
define ptx_kernel void @both() "scythe-kind"="nd_range" {
  call void @algorithm()
  %small = call ptr @__scythe_group_scratch(i64 4)
  %first = call ptr @allocate()
  %second = call ptr @allocate()
  store ptr %first, ptr %second
  call i64 @__scythe_reserve_private(i64 1, i64 1)
  %offset = call i64 @__scythe_reserve_private(i64 8, i64 8)
  %base = call ptr @__scythe_private_memory()
  %own = getelementptr i8, ptr %base, i64 %offset
  store ptr %small, ptr %own
  ret void
}

; CHECK: @only_small() [[SMALL:#[0-9]+]]
define ptx_kernel void @only_small() "scythe-kind"="nd_range" {
  call ptr @__scythe_group_scratch(i64 4)
  ret void
}

; CHECK: attributes [[BOTH]] = {{.*}} "scythe-local-bytes"="58"
; CHECK: attributes [[SMALL]] = {{.*}} "scythe-local-bytes"="4"

declare ptr @__scythe_group_scratch(i64)
declare ptr @__scythe_allocate_local(i64, i64)
declare i64 @__scythe_reserve_private(i64, i64)
declare ptr @__scythe_private_memory()
