; On the CPU, only code that may be hot and is not yet vectorised gets LLVM's
; whole pipeline, which here shows as its loop vectoriser.
; RUN: %opt -passes='scythe-lower-kernels<native_cpu>,scythe-optimize<native_cpu>' \
; RUN:   -S %s | FileCheck %s --implicit-check-not=vector.body: \
; RUN:     --implicit-check-not='call {{.*}}.item'

target triple = "x86_64-unknown-linux-gnu"

; The baseline code is left for short rows. Full vectors have no masks, and the
; rest of the row follows their loop.
; CHECK-LABEL: define hidden void @straight(
; CHECK-LABEL: define internal {{.*}} @straight.avx2(
; CHECK-DAG: store <8 x i32>
; CHECK-DAG: @llvm.masked.store.v8i32
; CHECK-LABEL: define internal {{.*}} @straight.avx512(
; CHECK-DAG: store <16 x i32>
; CHECK-DAG: @llvm.masked.store.v16i32
define spir_kernel void @straight() #0 {
  %id = call i64 @__scythe_global_id(i32 0)
  %slot = getelementptr inbounds i32, ptr @data, i64 %id
  store i32 1, ptr %slot
  ret void
}

; With no version, it is all that there is.
; CHECK-LABEL: define hidden void @alone(
; CHECK: vector.body:
define spir_kernel void @alone() "scythe-kind"="range" "target-cpu"="nehalem" {
  %id = call i64 @__scythe_global_id(i32 0)
  %slot = getelementptr inbounds i32, ptr @data, i64 %id
  store i32 1, ptr %slot
  ret void
}

; A few work-items may each run a long loop.
; CHECK-LABEL: define hidden void @looping(
; CHECK: vector.body:
; CHECK-LABEL: define internal {{.*}} @looping.avx2(
; CHECK: mul <{{[0-9]+}} x i32>
define spir_kernel void @looping() #0 {
entry:
  %id = call i64 @__scythe_global_id(i32 0)
  %slot = getelementptr inbounds i32, ptr @data, i64 %id
  %own = load i32, ptr %slot
  br label %loop
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
  %mixed = xor i32 %own, %k
  %square = mul i32 %mixed, %mixed
  %more = add i32 %sum, %square
  %next = add nuw i32 %k, 1
  %again = icmp ult i32 %next, 4096
  br i1 %again, label %loop, label %done
done:
  store i32 %more, ptr %slot
  ret void
}

attributes #0 = { "scythe-kind"="range" "target-cpu"="x86-64" }

@data = external global [0 x i32]
declare i64 @__scythe_global_id(i32)
