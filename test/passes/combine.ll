; Each target answers for the reductions and scans that it has instructions for.
; RUN: sed s/KERNEL/spir_kernel/ %s | %opt -mtriple=spirv64 -S \
; RUN:   -passes='scythe-answer-questions<spir64>,scythe-inline-primitive-users<spir64>,scythe-lower-kernels<spir64>' \
; RUN:   | FileCheck %s --check-prefixes=CHECK,SPIRV
; RUN: sed s/KERNEL/ptx_kernel/ %s | %opt -mtriple=nvptx64-nvidia-cuda -S \
; RUN:   -passes='scythe-answer-questions<nvidia_gpu_sm_90>,scythe-inline-primitive-users<nvidia_gpu_sm_90>,scythe-lower-kernels<nvidia_gpu_sm_90>' \
; RUN:   | FileCheck %s --check-prefixes=CHECK,PTX

@out = external global i64

; CHECK-LABEL: @unsigned_minimum_of_lanes(
; SPIRV:       @_Z20sub_group_reduce_minj(i32 7)
; SPIRV-NOT:   Barrier
; PTX:         @llvm.nvvm.redux.sync.umin(i32 7, i32 -1)
define KERNEL void @unsigned_minimum_of_lanes() #0 {
  %can = call i1 @__scythe_can_combine(i32 6, i32 32, i32 1, i32 0)
  br i1 %can, label %native, label %done
native:
  %result = call i64 @__scythe_combine(i64 7, i32 6, i32 32, i32 1, i32 0)
  store i64 %result, ptr @out
  br label %done
done:
  ret void
}

; CHECK-LABEL: @scan_of_doubles(
; SPIRV:       @_Z29work_group_scan_inclusive_addd(double 0.0
; SPIRV:       ControlBarrier
; PTX-NOT:     store
; CHECK:       ret void
define KERNEL void @scan_of_doubles() #0 {
  %can = call i1 @__scythe_can_combine(i32 8, i32 64, i32 2, i32 1)
  br i1 %can, label %native, label %done
native:
  %result = call i64 @__scythe_combine(i64 0, i32 8, i32 64, i32 2, i32 1)
  store i64 %result, ptr @out
  br label %done
done:
  ret void
}

; CHECK-LABEL: @bitwise_and_of_lanes(
; SPIRV:       store i1 false
; PTX:         store i1 true
define KERNEL void @bitwise_and_of_lanes() #0 {
  %can = call i1 @__scythe_can_combine(i32 1, i32 32, i32 1, i32 0)
  store i1 %can, ptr @out
  ret void
}

declare i1 @__scythe_can_combine(i32, i32, i32, i32)
declare i64 @__scythe_combine(i64, i32, i32, i32, i32)

attributes #0 = { "scythe-kind"="nd_range" }
