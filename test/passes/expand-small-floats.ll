; The CPU converts half and bfloat with no call to the run-time library.
; RUN: %opt -mtriple=x86_64-linux-gnu -passes='scythe-legalize<native_cpu>,instcombine' %s \
; RUN:   | llc | FileCheck %s --implicit-check-not=call

; CHECK-LABEL: baseline:
define <4 x bfloat> @baseline(<4 x half> %x) {
  %fused = call <4 x half> @llvm.fma(<4 x half> %x, <4 x half> %x, <4 x half> %x)
  %wide = fpext <4 x half> %fused to <4 x double>
  %narrow = fptrunc <4 x double> %wide to <4 x bfloat>
  ret <4 x bfloat> %narrow
}

; CHECK-LABEL: with_instruction:
; CHECK: vcvtps2ph
define half @with_instruction(double %x) "target-features"="+f16c" {
  %narrow = fptrunc double %x to half
  ret half %narrow
}
