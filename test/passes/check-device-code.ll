; Each kernel that no device could run is named, with the cause.
; RUN: not %opt -passes=scythe-check-device-code -disable-output %s 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not=allowed

; CHECK: kernel 'my_kernel' calls 'missing(int)', which has no device definition
; CHECK-NEXT: note: this calls 'helper()'
define spir_kernel void @undefined() "scythe-name"="my_kernel" {
  call void @_Z6helperv()
  ret void
}
define void @_Z6helperv() {
  call void @_Z7missingi(i32 0)
  ret void
}
declare void @_Z7missingi(i32)

; CHECK: kernel 'throws' can throw an exception
define spir_kernel void @throws() {
  call ptr @__cxa_allocate_exception(i64 4)
  ret void
}
declare ptr @__cxa_allocate_exception(i64)

; CHECK: kernel 'indirect' calls a virtual function or a function pointer
define spir_kernel void @indirect(ptr %callee) {
  call void %callee()
  ret void
}

; CHECK: kernel 'extended' computes with long double
define spir_kernel void @extended(x86_fp80 %x) {
  fadd x86_fp80 %x, %x
  ret void
}

; CHECK: kernel 'mutates' uses the global variable 'counter', which is not a compile-time constant
@counter = global i32 0
define spir_kernel void @mutates() {
  store i32 1, ptr @counter
  ret void
}

; CHECK: kernel 'imports' uses 'elsewhere', which has no device definition
@elsewhere = external constant i32
define spir_kernel void @imports() {
  load i32, ptr @elsewhere
  ret void
}

; CHECK: kernel 'hooked' uses 'hook', which is weak
define spir_kernel void @hooked() {
  call void @hook()
  ret void
}
define weak void @hook() {
  ret void
}

; CHECK: kernel 'recurses' is recursive
; CHECK-NEXT: note: this calls 'ping'
define spir_kernel void @recurses() {
  call void @ping()
  ret void
}
define void @ping() {
  call void @pong()
  ret void
}
define void @pong() {
  call void @ping()
  ret void
}

define spir_kernel void @allowed() {
  call float @erff(float 1.0)
  call i64 @__scythe_local_id(i32 0)
  call void @__scythe_fence(i32 4, i32 4)
  call void @_ZSt21__glibcxx_assert_failPKciS0_S0_(ptr null, i32 0, ptr null, ptr null)
  ret void
}
declare float @erff(float)
declare i64 @__scythe_local_id(i32)
declare void @__scythe_fence(i32, i32)
declare void @_ZSt21__glibcxx_assert_failPKciS0_S0_(ptr, i32, ptr, ptr)
