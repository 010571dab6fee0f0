; No minimum or maximum of 16 bits reaches ptxas, also after the code generator.
; RUN: %opt -passes='scythe-legalize<nvidia_gpu_sm_90>' %s \
; RUN:   | llc -O3 -mcpu=sm_90 -mattr=+ptx80 \
; RUN:   | FileCheck %s --implicit-check-not='{{(min|max).[su]16}}'

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: clamps(
; CHECK-DAG: max.s32
; CHECK-DAG: min.s32
; CHECK-DAG: max.u32
define void @clamps(ptr %out, i16 %half, i16 %other, i8 %byte) {
  %raised = call i16 @llvm.smax.i16(i16 %half, i16 0)
  %clamped = call i16 @llvm.umin.i16(i16 %raised, i16 5)
  store volatile i16 %clamped, ptr %out
  %lesser = call i16 @llvm.smin.i16(i16 %half, i16 %other)
  store volatile i16 %lesser, ptr %out
  %greater = call i8 @llvm.umax.i8(i8 %byte, i8 200)
  store volatile i8 %greater, ptr %out
  ret void
}
