; A CPU's driver must not see that an index falls by several elements. One that
; rises, or falls by one, stays as it is.
; RUN: %opt -passes='scythe-legalize<spir64>' -S %s | FileCheck %s

target triple = "spirv64-unknown-unknown"

; CHECK:      %mirrored = sub i64 999, %id
; CHECK-NEXT: %rising = mul i64 %id, 5
; CHECK-NEXT: [[ZERO:%.*]] = call {{.*}}get_global_offset
; CHECK-NEXT: [[HIDDEN:%.*]] = xor i64 %mirrored, [[ZERO]]
; CHECK-NEXT: %falling = mul i64 [[HIDDEN]], 5
; CHECK-NEXT: store volatile i64 %mirrored
define spir_kernel void @indices(ptr addrspace(1) %out) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %mirrored = sub i64 999, %id
  %rising = mul i64 %id, 5
  %falling = mul i64 %mirrored, 5
  store volatile i64 %mirrored, ptr addrspace(1) %out
  store volatile i64 %rising, ptr addrspace(1) %out
  store volatile i64 %falling, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @shift(
; CHECK:      [[HIDDEN:%.*]] = xor i64 %id,
; CHECK-NEXT: shl i64 3, [[HIDDEN]]
define spir_kernel void @shift(ptr addrspace(1) %out) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %mask = shl i64 3, %id
  store i64 %mask, ptr addrspace(1) %out
  ret void
}

; The driver may inline this.
; CHECK-LABEL: @scale(
; CHECK:      [[HIDDEN:%.*]] = xor i64 %index,
; CHECK-NEXT: mul i64 [[HIDDEN]], 3
define spir_func i64 @scale(ptr %from) {
  %index = load i64, ptr %from
  %scaled = mul i64 %index, 3
  ret i64 %scaled
}

define spir_kernel void @by_way_of_memory(ptr addrspace(1) %out) {
  %variable = alloca i64
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %mirrored = sub i64 999, %id
  store i64 %mirrored, ptr %variable
  %falling = call spir_func i64 @scale(ptr %variable)
  store i64 %falling, ptr addrspace(1) %out
  ret void
}

; An int that may have wrapped is widened from a hidden value, but for addresses.
; CHECK-LABEL: @wrapped(
; CHECK:      [[HIDDEN:%.*]] = xor i32 %may_wrap,
; CHECK-NEXT: [[VALUE:%.*]] = sext i32 [[HIDDEN]] to i64
; CHECK-NEXT: %wide = sext i32 %may_wrap to i64
; CHECK:      store volatile i64 [[VALUE]]
; CHECK-NEXT: %exact = add nsw i32 %narrow, %offset
; CHECK-NEXT: %plain = sext i32 %exact to i64
; CHECK-NEXT: store volatile i64 %plain
define spir_kernel void @wrapped(ptr addrspace(1) %out, i32 %offset) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %narrow = trunc i64 %id to i32
  %may_wrap = add i32 %narrow, %offset
  %wide = sext i32 %may_wrap to i64
  %element = getelementptr i64, ptr addrspace(1) %out, i64 %wide
  store volatile i64 %wide, ptr addrspace(1) %element
  %exact = add nsw i32 %narrow, %offset
  %plain = sext i32 %exact to i64
  store volatile i64 %plain, ptr addrspace(1) %element
  ret void
}

; CHECK-LABEL: @minimum(
; CHECK-NEXT: [[IS_LESS:%.*]] = icmp ult i32 %index, 6
; CHECK-NEXT: select i1 [[IS_LESS]], i32 %index, i32 6
define spir_kernel void @minimum(ptr addrspace(1) %out, i32 %index) {
  %clamped = call i32 @llvm.umin.i32(i32 %index, i32 6)
  store i32 %clamped, ptr addrspace(1) %out
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)
