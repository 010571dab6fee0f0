; Loops of unknown length are unrolled after the optimiser, as nvcc's are.
; RUN: %opt -S %s \
; RUN:   -passes='always-inline,scythe-lower-kernels<nvidia_gpu_sm_80>,default<O3>,scythe-legalize<nvidia_gpu_sm_80>' \
; RUN:   | FileCheck %s --implicit-check-not='load float'

target triple = "nvptx64-nvidia-cuda"

declare ptr @__scythe_kernel_object()

@values = external addrspace(1) global [0 x float]
@length = external addrspace(1) global i32

define internal void @sum(i32 %count) alwaysinline {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi float [ 0.0, %entry ], [ %more, %loop ]
  %p = getelementptr float, ptr addrspace(1) @values, i32 %i
  %x = load float, ptr addrspace(1) %p
  %more = fadd float %sum, %x
  %next = add nuw nsw i32 %i, 1
  %done = icmp eq i32 %next, %count
  br i1 %done, label %exit, label %loop
exit:
  store float %more, ptr addrspace(1) @values
  ret void
}

; By 16, then by 4, then singly.
; CHECK-LABEL:    @from_a_capture(
; CHECK-COUNT-21: load float
define ptx_kernel void @from_a_capture() "scythe-object-size"="4" "scythe-object-alignment"="4" {
  %object = call ptr @__scythe_kernel_object()
  %count = load i32, ptr %object
  call void @sum(i32 %count)
  ret void
}

; CHECK-LABEL:   @from_data(
; CHECK-COUNT-5: load float
define ptx_kernel void @from_data() {
  %count = load i32, ptr addrspace(1) @length
  call void @sum(i32 %count)
  ret void
}
