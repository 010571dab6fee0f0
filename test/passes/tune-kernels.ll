; Which kernels get a tuned entry, and the order of its accesses.
; RUN: %opt -S -passes='scythe-tune-kernels<nvidia_gpu_sm_90>' %s > %t
; RUN: FileCheck %s < %t --implicit-check-not='define{{.*}}$tuned'
; RUN: FileCheck %s < %t --check-prefix=GROUPS --implicit-check-not=large-groups
; RUN: %opt -S -passes='scythe-lower-kernels<nvidia_gpu_sm_90>' %t | FileCheck %s --check-prefix=LOWERED
; OpenCL's drivers shape a range themselves, and these kernels narrow no id.
; RUN: sed s/ptx_kernel/spir_kernel/ %s | %opt -S -mtriple=spirv64 -passes='scythe-tune-kernels<spir64>' \
; RUN:   | not grep -F '$tuned'

target triple = "nvptx64-nvidia-cuda"

declare i64 @__scythe_global_id(i32)
declare i64 @__scythe_global_offset(i32)
declare ptr @__scythe_kernel_object()
declare void @__scythe_fence(i32, i32)
declare i32 @__scythe_atomic_add_u32(ptr, i32, i32, i32)
declare void @elsewhere()

@a = external global [0 x i32]
@b = external global [0 x i32]

; All loads go first, yet the second of a work-item stays behind its store.
; CHECK:       define {{.*}} @"in_place$tuned"() #[[FOUR:[0-9]+]]
; CHECK:         [[LAST:%.*]] = add nuw nsw i64 %first, 768
; CHECK:         icmp ult i64 [[LAST]],
; CHECK-NEXT:    br i1 {{.*}}, label %one_by_one
; CHECK-COUNT-4: load i32
; CHECK-COUNT-4: store i32
; CHECK-COUNT-4: load i32
; CHECK-COUNT-4: store i32
; CHECK-NEXT:    ret void
; LOWERED-LABEL: define {{.*}} @"in_place$tuned"(
; LOWERED:       mul nuw nsw i32 {{.*}}, 256
; LOWERED:       %id = add i64 %first, 0
define ptx_kernel void @in_place() #1 {
  %own = call i64 @__scythe_global_id(i32 0)
  %offset = call i64 @__scythe_global_offset(i32 0)
  %id = add i64 %own, %offset
  %p = getelementptr i32, ptr @a, i64 %id
  %q = getelementptr i32, ptr @b, i64 %id
  %x = load i32, ptr %p
  store i32 %x, ptr %q
  %y = load i32, ptr %p
  store i32 %y, ptr %p
  ret void
}

; Rows are neighbours, and share what does not depend on the row.
; CHECK:       define {{.*}} @"rows$tuned"() #[[TWO:[0-9]+]]
; CHECK:         add nuw nsw i64 %first, 1
; CHECK:         %shared = load i32
; CHECK-NOT:     load i32
; CHECK-COUNT-2: load i64
; CHECK-NOT:     load
; CHECK:         ret void
define ptx_kernel void @rows() #2 {
  %column = call i64 @__scythe_global_id(i32 0)
  %row = call i64 @__scythe_global_id(i32 1)
  %p = getelementptr i32, ptr @a, i64 %column
  %shared = load i32, ptr %p
  %q = getelementptr [64 x i64], ptr @b, i64 %row, i64 %column
  %own = load i64, ptr %q
  store i32 %shared, ptr %q
  ret void
}

; Only the guess that it reads becomes a constant, and a condition of the launch.
; CHECK:       define {{.*}} @"tiled$tuned"() #[[TILED:[0-9]+]]
; CHECK:       store i64 16, ptr @a
define ptx_kernel void @tiled() "scythe-kind"="nd_range" "scythe-likely-captures"="8=16,32=4" {
  %object = call ptr @__scythe_kernel_object()
  %field = getelementptr i8, ptr %object, i64 8
  %length = load i64, ptr %field
  store i64 %length, ptr @a
  ret void
}

; CHECK-DAG: attributes #[[FOUR]] = { "scythe-dimensions"="1" "scythe-group-size"="256,1,1" {{.*}} "scythe-tuned-items"="4"
; CHECK-DAG: attributes #[[TWO]] = { {{.*}} "scythe-tuned-items"="2"
; CHECK-DAG: attributes #[[TILED]] = { {{.*}} "scythe-likely-captures"="8=16" "scythe-tuned-items"="1"

; None of the rest is tuned.

define ptx_kernel void @wide_enough() #1 {
  %id = call i64 @__scythe_global_id(i32 0)
  %p = getelementptr <4 x i32>, ptr @a, i64 %id
  %x = load <4 x i32>, ptr %p
  store <4 x i32> %x, ptr %p
  ret void
}

define ptx_kernel void @strided() #1 {
  %id = call i64 @__scythe_global_id(i32 0)
  %first = shl i64 %id, 2
  %p = getelementptr i32, ptr @a, i64 %first
  %x = load i32, ptr %p
  %q = getelementptr i32, ptr @b, i64 %id
  store i32 %x, ptr %q
  ret void
}

define ptx_kernel void @stores_down_a_column() #1 {
  %id = call i64 @__scythe_global_id(i32 0)
  %length = call i64 @__scythe_global_offset(i32 0)
  %p = getelementptr i32, ptr @a, i64 %id
  %x = load i32, ptr %p
  %row = mul i64 %id, %length
  %q = getelementptr i32, ptr @b, i64 %row
  store i32 %x, ptr %q
  ret void
}

; GROUPS:     @gathers() #[[GATHERS:[0-9]+]]
; GROUPS:     attributes #[[GATHERS]] = { "scythe-kind"="range" "scythe-prefers-large-groups"
define ptx_kernel void @gathers() #1 {
entry:
  %id = call i64 @__scythe_global_id(i32 0)
  br label %loop
loop:
  %k = phi i64 [ %id, %entry ], [ %next, %loop ]
  %p = getelementptr i32, ptr @a, i64 %k
  %column = load i32, ptr %p
  %q = getelementptr i32, ptr @b, i32 %column
  %x = load i32, ptr %q
  %next = add i64 %k, 1
  %more = icmp ne i32 %x, 0
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

define ptx_kernel void @has_atomic() #1 {
  %id = call i64 @__scythe_global_id(i32 0)
  %p = getelementptr i32, ptr @a, i64 %id
  %x = load i32, ptr %p
  call i32 @__scythe_atomic_add_u32(ptr @b, i32 %x, i32 0, i32 3)
  ret void
}

define ptx_kernel void @has_atomic_instruction() #1 {
  %id = call i64 @__scythe_global_id(i32 0)
  %p = getelementptr i32, ptr @a, i64 %id
  store atomic i32 1, ptr %p release, align 4
  ret void
}

define ptx_kernel void @has_fence() #1 {
  %id = call i64 @__scythe_global_id(i32 0)
  %p = getelementptr i32, ptr @a, i64 %id
  store i32 1, ptr %p
  call void @__scythe_fence(i32 2, i32 3)
  ret void
}

define ptx_kernel void @has_volatile() #1 {
  %id = call i64 @__scythe_global_id(i32 0)
  %p = getelementptr i32, ptr @a, i64 %id
  %x = load volatile i32, ptr @b
  store i32 %x, ptr %p
  ret void
}

define ptx_kernel void @has_call() #1 {
  %id = call i64 @__scythe_global_id(i32 0)
  %p = getelementptr i32, ptr @a, i64 %id
  store i32 1, ptr %p
  call void @elsewhere()
  ret void
}

define ptx_kernel void @asks_for_its_thread() #1 {
  %id = call i64 @__scythe_global_id(i32 0)
  %p = getelementptr i32, ptr @a, i64 %id
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.laneid()
  store i32 %lane, ptr %p
  ret void
}

define ptx_kernel void @leaves_a_loop_alone() #1 {
entry:
  %id = call i64 @__scythe_global_id(i32 0)
  %p = getelementptr i32, ptr @a, i64 %id
  br label %loop
loop:
  %x = load i32, ptr %p
  %step = load i32, ptr @b
  %less = sub i32 %x, %step
  store i32 %less, ptr %p
  %more = icmp sgt i32 %less, 0
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

define ptx_kernel void @has_groups() "scythe-kind"="nd_range" {
  %id = call i64 @__scythe_global_id(i32 0)
  %p = getelementptr i32, ptr @a, i64 %id
  store i32 1, ptr %p
  ret void
}

define ptx_kernel void @states_its_shape() "scythe-kind"="range" "scythe-group-size"="64,1,1" {
  %id = call i64 @__scythe_global_id(i32 0)
  %p = getelementptr i32, ptr @a, i64 %id
  store i32 1, ptr %p
  ret void
}

attributes #1 = { "scythe-kind"="range" }
attributes #2 = { "scythe-kind"="range" "scythe-dimensions"="2" }
