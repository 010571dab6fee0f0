; What LLVM's SPIR-V target would refuse or get wrong is rewritten.
; RUN: %opt -passes='scythe-legalize<spir64>' -S %s | FileCheck %s \
; RUN:   --implicit-check-not=i24 --implicit-check-not='i2 ' --implicit-check-not=@llvm.
; RUN: sed 's/i24/i128/g' %s | not %opt -passes='scythe-legalize<spir64>' 2>&1 \
; RUN:   | FileCheck %s --check-prefix=WIDE
; RUN: sed 's/load i24, ptr %from/load atomic i32, ptr %from acquire, align 4/; s/store i24/store i32/' %s \
; RUN:   | not %opt -passes='scythe-legalize<spir64>' 2>&1 | FileCheck %s --check-prefix=ATOMIC
; RUN: sed 's/^; TABLE //' %s | not %opt -passes='scythe-legalize<spir64>' 2>&1 \
; RUN:   | FileCheck %s --check-prefix=POINTERS

; POINTERS: a kernel uses 'inner', a constant that points into another
; WIDE: function 'three_bytes' computes with an integer type that SPIR-V lacks
; ATOMIC: function 'three_bytes' uses a C++ atomic load or store

target triple = "spirv64-unknown-unknown"

; TABLE @table = constant [2 x i32] zeroinitializer
; TABLE @inner = constant ptr getelementptr (i8, ptr @table, i64 4)

; CHECK: @padded = {{.*}} { i8 1, [3 x i8] zeroinitializer }
@padded = addrspace(1) constant { i8, [3 x i8] } { i8 1, [3 x i8] undef }

; CHECK-LABEL: @three_bytes(
; CHECK-COUNT-3: load i8
; CHECK-NOT:     load
; CHECK-COUNT-3: store i8
; CHECK-NOT:     store
define void @three_bytes(ptr %from, ptr %to) {
  %bytes = load i24, ptr %from
  store i24 %bytes, ptr %to
  ret void
}

; CHECK-LABEL: @two_bits(
; CHECK:      [[MASKED:%.*]] = and i8 {{.*}}, 3
; CHECK-NEXT: switch i8 [[MASKED]]
; CHECK-NEXT: i8 3, label %three
; CHECK:      [[HIGH:%.*]] = shl i8 [[MASKED]], 6
; CHECK-NEXT: ashr i8 [[HIGH]], 6
define i32 @two_bits(i32 %x) {
  %low = trunc i32 %x to i2
  switch i2 %low, label %other [ i2 -1, label %three ]
three:
  ret i32 0
other:
  %signed = sext i2 %low to i32
  ret i32 %signed
}

; CHECK-LABEL: @aggregate(
; CHECK-NOT: select i1 %c, {
; CHECK:     select i1 %c, i32
; CHECK:     select i1 %c, float
; CHECK:     store i32
; CHECK:     store float
define void @aggregate(i1 %c, ptr %a, ptr %b) {
  %x = load { i32, float }, ptr %a
  %y = load { i32, float }, ptr %b
  %chosen = select i1 %c, { i32, float } %x, { i32, float } %y
  store { i32, float } %chosen, ptr %a
  ret void
}

; The expansions fold, which shows their results.
; CHECK-LABEL: @intrinsics(
; CHECK-NEXT: store i32 -1073741824,
; CHECK-NEXT: store float -0.0
; CHECK-NEXT: store float 0x7FF8
; CHECK-NEXT: store i1 true,
; CHECK-NEXT: store i1 false,
define void @intrinsics(ptr %out) {
  call void @llvm.assume(i1 true)
  %reversed = call i32 @llvm.bitreverse(i32 3)
  store i32 %reversed, ptr %out
  %zero = call float @llvm.minimum(float 0.0, float -0.0)
  store float %zero, ptr %out
  %nan = call float @llvm.maximum(float 1.0, float 0x7FF8000000000000)
  store float %nan, ptr %out
  %sum = call { i8, i1 } @llvm.sadd.with.overflow(i8 127, i8 1)
  %overflows = extractvalue { i8, i1 } %sum, 1
  store i1 %overflows, ptr %out
  %difference = call { i8, i1 } @llvm.ssub.with.overflow(i8 -127, i8 1)
  %fits = extractvalue { i8, i1 } %difference, 1
  store i1 %fits, ptr %out
  ret void
}

; CHECK-LABEL: @traps(
; CHECK-NEXT: ret void
define spir_kernel void @traps() {
  call void @llvm.trap()
  unreachable
}

; CHECK-LABEL: @low_byte(
; CHECK-NEXT: %byte = trunc i64 %x to i8
; CHECK-NEXT: [[LONG:%.*]] = zext i8 %byte to i64
; CHECK-NEXT: trunc i64 [[LONG]] to i32
define i32 @low_byte(i64 %x) {
  %byte = trunc i64 %x to i8
  %word = zext i8 %byte to i32
  ret i32 %word
}

; CHECK-LABEL: @either(
; CHECK: switch i32
; CHECK-NEXT: i32 1, label %yes
define i32 @either(i1 %flag) {
  switch i1 %flag, label %no [ i1 true, label %yes ]
yes:
  ret i32 1
no:
  ret i32 0
}
