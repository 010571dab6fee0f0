; A CPU's driver must not see a negation that may wrap, nor whose sign is spread.
; RUN: %opt -passes='scythe-legalize<spir64>' -S %s | FileCheck %s

target triple = "spirv64-unknown-unknown"

; CHECK:      [[ZERO:%.*]] = call {{.*}}get_global_offset
; CHECK-NEXT: [[NARROW:%.*]] = trunc i64 [[ZERO]] to i32
; CHECK-NEXT: %wraps = sub i32 [[NARROW]], %x
; CHECK-NEXT: %cannot = sub nsw i32 0, %y
; CHECK:      [[HIDDEN:%.*]] = xor i32 %y,
; CHECK-NEXT: %sign = ashr i32 [[HIDDEN]], 31
define spir_kernel void @negate(ptr addrspace(1) %out, i32 %x, i32 %y) {
  %wraps = sub i32 0, %x
  %cannot = sub nsw i32 0, %y
  %sign = ashr i32 %y, 31
  store volatile i32 %sign, ptr addrspace(1) %out
  store volatile i32 %wraps, ptr addrspace(1) %out
  store volatile i32 %cannot, ptr addrspace(1) %out
  ret void
}
