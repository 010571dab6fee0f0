; Each vendor gets a format that it understands, and only SPIR-V keeps a float.
; DEFINE: %{lower} = %opt -S %s -passes=scythe-redirect-assert-and-printf,scythe-lower-printf
; RUN: %{lower}'<nvidia_gpu_sm_90>' -mtriple=nvptx64-nvidia-cuda | FileCheck %s --check-prefixes=GPU,PTX
; RUN: %{lower}'<amd_gpu_gfx90a>' -mtriple=amdgcn-amd-amdhsa | FileCheck %s --check-prefixes=GPU,AMD
; RUN: %opt -S %s -passes=scythe-redirect-assert-and-printf -mtriple=x86_64-linux-gnu \
; RUN:   | FileCheck %s --check-prefix=STORED --implicit-check-not=fpext

@format = constant [26 x i8] c"%zu %hhu %-4s|%*.1lf%% %s\00"
@literal = constant [3 x i8] c"a%\00"
@expression = constant [2 x i16] [i16 233, i16 0]

; GPU:    c"%llu %u a%%  |%-3.1f%% %s\00"
; STORED: c"\C3\A9\00"

; STORED: @__scythe_printf(ptr @format, i64 %size, i32 %byte, ptr @literal, i32 -3, float %real, ptr %text)
; GPU-LABEL: @print(
; PTX: alloca { i64, i32, double, ptr }
; GPU: trunc i32 %byte to i8
; PTX: call i32 @vprintf(
; AMD: call i64 @__ockl_printf_begin(
define void @print(i64 %size, i32 %byte, float %real, ptr %text) {
  %promoted = fpext float %real to double
  call i32 (ptr, ...) @printf(ptr @format, i64 %size, i32 %byte, ptr @literal, i32 -3, double %promoted, ptr %text)
  ret void
}
declare i32 @printf(ptr, ...)

; STORED:      call void @__scythe_fail(ptr {{.*}}, i32 7, ptr
; STORED-NEXT: unreachable
define void @fail() {
  call void @_wassert(ptr @expression, ptr @expression, i32 7)
  ret void
}
declare void @_wassert(ptr, ptr, i32)
