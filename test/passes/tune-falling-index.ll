; Told that ids fit in an int, Intel's CPU driver can get wrong an index that
; falls by several elements. So such a kernel gets no tuned entry.
; RUN: %opt -passes='scythe-tune-kernels<spir64>' -S %s \
; RUN:   | FileCheck %s --implicit-check-not='$tuned'

target triple = "spirv64-unknown-unknown"

define spir_kernel void @records() "scythe-kind"="range" {
  %id = call i64 @__scythe_global_id(i32 0)
  %i = trunc i64 %id to i32
  %mirrored = sub i32 999, %i
  %index = mul i32 %mirrored, 5
  %at = getelementptr i32, ptr addrspace(1) @data, i32 %index
  store i32 1, ptr addrspace(1) %at
  ret void
}

; CHECK: define {{.*}}elements$tuned
define spir_kernel void @elements() "scythe-kind"="range" {
  %id = call i64 @__scythe_global_id(i32 0)
  %i = trunc i64 %id to i32
  %mirrored = sub i32 999, %i
  %at = getelementptr i32, ptr addrspace(1) @data, i32 %mirrored
  store i32 1, ptr addrspace(1) %at
  ret void
}

@data = external addrspace(1) global i32

declare i64 @__scythe_global_id(i32)
