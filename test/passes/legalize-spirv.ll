; What LLVM's SPIR-V target would refuse or get wrong is rewritten.
; RUN: %opt -passes='scythe-legalize<spir64>' -S %s | FileCheck %s \
; RUN:   --implicit-check-not=i24 --implicit-check-not='i2 ' --implicit-check-not=@llvm. \
; RUN:   --implicit-check-not=i128 --implicit-check-not=bfloat \
; RUN:   --implicit-check-not='{{<[0-9]}}'

target triple = "spirv64-unknown-unknown"

; CHECK: @padded = {{.*}} { i8 1, [3 x i8] zeroinitializer }
@padded = addrspace(1) constant { i8, [3 x i8] } { i8 1, [3 x i8] undef }

; CHECK:      @mixed = {{.*}} constant <{ [2 x i8], [2 x i8], [4 x i8], ptr addrspace(1) }>
; CHECK-SAME: c"\80?", [2 x i8] c"\01\02", [4 x i8] zeroinitializer, ptr addrspace(1) @padded }>, align 8
@mixed = addrspace(1) constant { bfloat, [0 x i8], <2 x i8>, ptr addrspace(1) }
  { bfloat 1.0, [0 x i8] poison, <2 x i8> <i8 1, i8 2>, ptr addrspace(1) @padded }, align 8

; CHECK: @tagged = {{.*}} constant { i64, ptr addrspace(1) } { i64 7, ptr addrspace(1) @padded }
@tagged = addrspace(1) constant [2 x ptr addrspace(1)]
  [ptr addrspace(1) inttoptr (i32 7 to ptr addrspace(1)), ptr addrspace(1) @padded]

; An array stays one, as a struct's members are limited.
; CHECK: @pairs = {{.*}} constant [2 x %pair]
%pair = type { i32, i32 }
@pairs = addrspace(1) constant [2 x %pair] [%pair zeroinitializer, %pair { i32 1, i32 2 }]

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
; CHECK-NEXT: store i8 1,
; CHECK-NEXT: store i8 0,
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
define spir_kernel void @traps(ptr %out) {
  call void @llvm.trap()
  store i8 0, ptr %out
  ret void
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
; CHECK:      [[CASE:%.*]] = select i1 %flag, i32 0, i32 1
; CHECK-NEXT: switch i32 [[CASE]], label %no
; CHECK-NEXT: i32 0, label %yes
define i32 @either(i1 %flag) {
  switch i1 %flag, label %no [ i1 true, label %yes ]
yes:
  ret i32 1
no:
  ret i32 0
}

; CHECK-LABEL: @carry(
; CHECK-COUNT-2: load i64
; CHECK:         icmp ult i64
; CHECK-COUNT-2: store i64
define void @carry(ptr %at) {
  %old = load i128, ptr %at
  %new = add i128 %old, 1
  store i128 %new, ptr %at
  ret void
}

; CHECK-LABEL: @saturating(
; CHECK: fcmp olt float %x, -1.280000e+02
; CHECK: fcmp ogt float %x, 1.270000e+02
; CHECK: fcmp uno float %x
define i8 @saturating(float %x) {
  %byte = call i8 @llvm.fptosi.sat(float %x)
  ret i8 %byte
}

; Poison in one lane leaves the others alone.
; CHECK-LABEL: @padded_lanes(
; CHECK-NEXT: ret i8 1
define i8 @padded_lanes() {
  %lanes = shufflevector <1 x i1> <i1 true>, <1 x i1> poison,
    <8 x i32> <i32 0, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1, i32 1>
  %bits = bitcast <8 x i1> %lanes to i8
  ret i8 %bits
}

; CHECK-LABEL: @layouts(
; CHECK-NEXT: %empty = alloca [1 x i8]
; CHECK:      [[OFFSET:%.*]] = mul i64 %i, 8
; CHECK-NEXT: getelementptr i8, ptr %pairs, i64 [[OFFSET]]
define void @layouts(ptr %pairs, i64 %i) {
  br label %body
body:
  %empty = alloca [0 x i32]
  %first = getelementptr { ptr }, ptr %pairs, i64 %i, i32 0
  store ptr %empty, ptr %first
  ret void
}

; The order and the scope reach the built-in. No run on a CPU could show that.
; CHECK-LABEL: @atomics(
; CHECK-NEXT: __spirv_AtomicLoad{{.*}}(ptr addrspace(1) %at, i32 0, i32 770)
; CHECK-NEXT: __spirv_AtomicStore{{.*}}(ptr addrspace(1) %at, i32 1, i32 772, i32
; CHECK-NEXT: __spirv_MemoryBarrier{{.*}}(i32 2, i32 784)
; CHECK-NEXT: __spirv_AtomicCompareExchange{{.*}}(ptr addrspace(1) %at, i32 0, i32 776, i32 770, i32 2, i32 1)
define void @atomics(ptr addrspace(1) %at) {
  %seen = load atomic i32, ptr addrspace(1) %at acquire, align 4
  store atomic i32 %seen, ptr addrspace(1) %at syncscope("device") release, align 4
  fence syncscope("workgroup") seq_cst
  cmpxchg ptr addrspace(1) %at, i32 1, i32 2 release acquire
  ret void
}

; CHECK-LABEL: @constant_expression(
; CHECK: and i32 ptrtoint (ptr addrspace(1) @padded to i32), 16777215
define i32 @constant_expression() {
  %low = zext i24 ptrtoint (ptr addrspace(1) @padded to i24) to i32
  ret i32 %low
}
