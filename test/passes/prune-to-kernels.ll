; Kernels are known by convention, never by name. What they reach is internal
; and in no comdat; the rest goes.
; RUN: %opt -passes=scythe-prune-to-kernels -S %s \
; RUN:   | FileCheck %s --implicit-check-not=unused --implicit-check-not=comdat \
; RUN:     --implicit-check-not=asm

module asm "host code"

$helper = comdat any

; CHECK: @table = internal constant ptr @inner
@table = constant ptr @inner
; CHECK: @inner = internal constant i32 1
@inner = constant i32 1
@unused.data = global ptr @unused

; CHECK: define internal ptr @helper()
define linkonce_odr ptr @helper() comdat {
  ret ptr @table
}

define void @unused() {
  call void @unused.declaration(ptr @unused.data)
  ret void
}
declare void @unused.declaration(ptr)

; CHECK: define spir_kernel void @a()
define spir_kernel void @a() {
  call ptr @helper()
  ret void
}

; CHECK: define ptx_kernel void @b()
define linkonce_odr ptx_kernel void @b() {
  ret void
}

; CHECK: define amdgpu_kernel void @_Z16__sycl_kernel_faPi()
define amdgpu_kernel void @_Z16__sycl_kernel_faPi() {
  ret void
}
