; Whatever leads to a primitive is inlined, even against the user's wish, and
; its operands become constants. Other functions keep their attributes.
; RUN: %opt -passes='scythe-inline-primitive-users<nvidia_gpu_sm_90>' -S %s \
; RUN:   | FileCheck %s --implicit-check-not=@outer --implicit-check-not=@inner

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: define ptx_kernel void @kernel(
; CHECK-NEXT:    [[ID:%.*]] = call i64 @__scythe_global_id(i32 2)
; CHECK-NEXT:    call i64 @__scythe_atomic_add_u64(ptr %p, i64 [[ID]], i32 0, i32 2)
; CHECK-NEXT:    call void @unrelated(ptr %p)
define ptx_kernel void @kernel(ptr %p) {
  call void @outer(ptr %p, i32 2) noinline
  call void @unrelated(ptr %p)
  ret void
}

define internal void @outer(ptr %p, i32 %n) noinline optnone {
  %slot = alloca i32
  store i32 %n, ptr %slot
  %loaded = load i32, ptr %slot
  call void @inner(ptr %p, i32 %loaded)
  ret void
}

define internal void @inner(ptr %p, i32 %n) noinline {
  %id = call i64 @__scythe_global_id(i32 %n)
  call i64 @__scythe_atomic_add_u64(ptr %p, i64 %id, i32 0, i32 %n)
  ret void
}

define internal void @unrelated(ptr %p) noinline {
  store i32 0, ptr %p
  ret void
}

declare i64 @__scythe_global_id(i32)
declare i64 @__scythe_atomic_add_u64(ptr, i64, i32, i32)
