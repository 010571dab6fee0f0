; The size that a function requires becomes that of each kernel that reaches it.
; This file has sizes as annotations, as objects of format version 1 do.
; RUN: %opt -passes=scythe-apply-kernel-attributes -S %s | FileCheck %s
; RUN: sed 's/i32 8 }/i32 0 }/' %s | not %opt -passes=scythe-apply-kernel-attributes 2>&1 \
; RUN:   | FileCheck %s --check-prefix=ZERO
; RUN: sed 's/; BOTH//' %s | not %opt -passes=scythe-apply-kernel-attributes 2>&1 \
; RUN:   | FileCheck %s --check-prefix=CONFLICT

; ZERO: function 'narrow' needs a positive integer constant in reqd_sub_group_size
; CONFLICT: kernel 'sized' requires sub-groups of both 8 and 16 work-items

@text = private constant [25 x i8] c"sycl.reqd_sub_group_size\00"
@eight = private constant { i32 } { i32 8 }
@sixteen = private constant { i32 } { i32 16 }
; CHECK-NOT: @llvm.global.annotations
@llvm.global.annotations = appending global [2 x { ptr, ptr, ptr, i32, ptr }] [
  { ptr, ptr, ptr, i32, ptr } { ptr @narrow, ptr @text, ptr null, i32 1, ptr @eight },
  { ptr, ptr, ptr, i32, ptr } { ptr @wide, ptr @text, ptr null, i32 1, ptr @sixteen }]

define void @wide() {
  ret void
}

define void @narrow() {
  ; BOTH call void @wide()
  ret void
}

; CHECK: @sized(ptr %object) [[SIZED:#[0-9]+]]
define spir_kernel void @sized(ptr %object) {
  call void @narrow()
  ret void
}

; CHECK: @plain(ptr %object) {
define spir_kernel void @plain(ptr %object) {
  ret void
}

; CHECK: attributes [[SIZED]] = { "scythe-sub-group-size"="8" }
