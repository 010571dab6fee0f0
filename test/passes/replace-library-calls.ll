; A standard library's failures trap, and its copies become intrinsics.
; RUN: %opt -passes=scythe-replace-library-calls -S %s | FileCheck %s

; CHECK:      define internal void @_ZSt27__throw_bad_optional_accessv()
; CHECK-NEXT: call void @llvm.trap()
$_ZSt27__throw_bad_optional_accessv = comdat any
define linkonce_odr void @_ZSt27__throw_bad_optional_accessv() comdat {
  call void @__cxa_rethrow()
  unreachable
}

; CHECK: define internal void @_ZSt24__throw_out_of_range_fmtPKcz(
; CHECK: define internal void @_ZNSt3__120__throw_length_errorEPKc(
; CHECK: define internal void @"?_Xlength_error@std@@YAXPEBD@Z"(
; CHECK: define internal void @_ZSt9terminatev(
; CHECK: define internal void @abort(
declare void @_ZSt24__throw_out_of_range_fmtPKcz(ptr, ...)
declare void @_ZNSt3__120__throw_length_errorEPKc(ptr)
declare void @"?_Xlength_error@std@@YAXPEBD@Z"(ptr) noreturn
declare void @_ZSt9terminatev()
declare void @abort()

; CHECK: declare void @_ZN4mine13__throw_errorEv()
; CHECK: declare void @__cxa_rethrow()
declare void @_ZN4mine13__throw_errorEv()
declare void @__cxa_rethrow()

; CHECK-LABEL: @copies(
; CHECK-NEXT:  @llvm.memmove.p0.p0.i64(ptr %to, ptr %from, i64 %size,
; CHECK-NEXT:  ret ptr %to
define ptr @copies(ptr %to, ptr %from, i64 %size) {
  %result = call ptr @memmove(ptr %to, ptr %from, i64 %size)
  ret ptr %result
}
declare ptr @memmove(ptr, ptr, i64)
