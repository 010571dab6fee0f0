; Calls, intrinsics and primitives all become what the target has.
; RUN: %opt -mtriple=nvptx64-nvidia-cuda -passes='scythe-lower-math<nvidia_gpu_sm_90>' -S %s \
; RUN:   | FileCheck %s --check-prefixes=CHECK,PTX
; RUN: %opt -mtriple=amdgcn-amd-amdhsa -passes='scythe-lower-math<amd_gpu_gfx90a>' -S %s \
; RUN:   | FileCheck %s --check-prefixes=CHECK,AMD
; RUN: %opt -mtriple=spirv64 -passes='scythe-lower-math<spir64>' -S %s \
; RUN:   | FileCheck %s --check-prefixes=CHECK,SPIRV
; RUN: %opt -mtriple=x86_64-linux-gnu -passes='scythe-lower-math<native_cpu>' -S %s \
; RUN:   | FileCheck %s --check-prefixes=CHECK,CPU

; The double erf ends in f too.
; CHECK-LABEL: @library(
; PTX:   @__nv_sinf(float %x)
; PTX:   @__nv_erf(double %y)
; PTX:   @__nv_fmodf(float %x, float %x)
; AMD:   @__ocml_sin_f32(float %x)
; AMD:   @__ocml_erf_f64(double %y)
; AMD:   @__ocml_fmod_f32(float %x, float %x)
; SPIRV: @_Z3sinf(float %x)
; SPIRV: @_Z3erfd(double %y)
; SPIRV: @_Z4fmodff(float %x, float %x)
; CPU:   @llvm.sin.f32(float %x)
; CPU:   @erf(double %y)
; CPU:   frem float
; CHECK: @llvm.sqrt.f32(float %x)
define void @library(float %x, double %y) {
  call float @llvm.sin.f32(float %x)
  call double @erf(double %y)
  frem float %x, %x
  call float @sqrtf(float %x)
  ret void
}

; CHECK-LABEL: @small_remainders(
; PTX-COUNT-3:   @__nv_fmodf(float
; AMD-COUNT-3:   @__ocml_fmod_f32(float
; SPIRV-COUNT-3: @_Z4fmodff(float
; CPU:           frem half
define void @small_remainders(half %x, <2 x bfloat> %y) {
  frem half %x, %x
  frem <2 x bfloat> %y, %y
  ret void
}

; CHECK-LABEL: @two_results(
; PTX:        @__nv_frexpf(float %x, ptr [[SLOT:%.*]])
; PTX-NEXT:   [[EXPONENT:%.*]] = load i32, ptr [[SLOT]]
; PTX:        insertvalue { float, i32 } {{.*}}, i32 [[EXPONENT]], 1
; AMD:        @__ocml_frexp_f32(float %x, ptr addrspace(5)
; AMD:        @__ocml_modf_f32(float %x, ptr addrspace(5) [[SLOT:%.*]])
; AMD-NEXT:   [[WHOLE:%.*]] = load float, ptr addrspace(5) [[SLOT]]
; AMD-NEXT:   store float [[WHOLE]], ptr %out
; SPIRV:      @_Z5frexpfPi(
; SPIRV:      @_Z4modffPf(
; CPU:        @llvm.frexp.f32.i32(
define void @two_results(float %x, ptr %out) {
  call { float, i32 } @llvm.frexp.f32.i32(float %x)
  call float @modff(float %x, ptr %out)
  ret void
}

; CHECK-LABEL: @primitives(
; PTX:   @llvm.nvvm.rsqrt.approx.f(float %x)
; PTX:   @llvm.nvvm.ex2.approx.f32(float %x)
; AMD:   @__ocml_rsqrt_f32(float %x)
; AMD:   @llvm.amdgcn.exp2.f32(float %x)
; SPIRV: @_Z5rsqrtf(float %x)
; SPIRV: @_Z11native_exp2f(float %x)
; CPU:   fdiv float 1.0
; CPU:   @llvm.exp2.f32(float %x)
define void @primitives(float %x) {
  call float @__scythe_rsqrtf(float %x)
  call float @__scythe_native_exp2f(float %x)
  ret void
}

; CHECK-LABEL: @vectors(
; PTX-COUNT-2:   @__nv_exp10f(float
; AMD-COUNT-2:   @__ocml_exp10_f32(float
; SPIRV-COUNT-2: @_Z5exp10f(float
; CPU:           @llvm.exp10.v2f32(
define void @vectors(<2 x float> %x) {
  call <2 x float> @llvm.exp10.v2f32(<2 x float> %x)
  ret void
}

; CHECK-LABEL: @wide_integers(
; PTX: uitofp i64
; AMD: uitofp i64
; CPU: sitofp i100
define void @wide_integers(i100 %x) {
  sitofp i100 %x to float
  ret void
}

; CPU: define internal i64 @strlen.device(
define internal i64 @strlen(ptr %text) {
  ret i64 0
}

declare double @erf(double)
declare float @sqrtf(float)
declare float @modff(float, ptr)
declare float @__scythe_rsqrtf(float)
declare float @__scythe_native_exp2f(float)
