; Each kernel gets local memory for the work_group_statics that it reaches.
; RUN: %opt -mtriple=amdgcn-amd-amdhsa -S %s \
; RUN:   -passes='scythe-lower-work-group-statics<amd_gpu_gfx90a>' \
; RUN:   | FileCheck %s --implicit-check-not=@shared

target datalayout = "A5-G1"

@shared = internal addrspace(1) global [4 x i32] undef, align 16 #0

define internal void @write() noinline {
  store i32 1, ptr addrspacecast (ptr addrspace(1) @shared to ptr)
  ret void
}

; CHECK-LABEL: @twice(
; CHECK-NEXT:  [[ONE:%.*]] = call ptr @__scythe_allocate_local(i64 16, i64 16)
; CHECK-NEXT:  store i32 1, ptr [[ONE]]
; CHECK-NEXT:  store i32 1, ptr [[ONE]]
define amdgpu_kernel void @twice() "scythe-kind"="nd_range" {
  call void @write()
  call void @write()
  ret void
}

; CHECK-LABEL: @automatic(
; CHECK-NEXT:  [[OWN:%.*]] = call ptr @__scythe_allocate_local(i64 6, i64 2)
; CHECK-NEXT:  store i16 2, ptr [[OWN]]
; CHECK-NEXT:  ret void
define amdgpu_kernel void @automatic() "scythe-kind"="nd_range" {
  %variable = alloca [3 x i16], align 2, addrspace(5)
  call void @llvm.lifetime.start.p5(ptr addrspace(5) %variable)
  %this = addrspacecast ptr addrspace(5) %variable to ptr
  call void @__scythe_share_variable(ptr %this)
  store i16 2, ptr %this
  ret void
}

declare void @__scythe_share_variable(ptr)

attributes #0 = { "scythe-work-group-static" }
