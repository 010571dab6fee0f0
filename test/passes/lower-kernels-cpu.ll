; On the CPU, barriers cut a kernel into regions, which run in loops.
; RUN: %opt -passes='scythe-lower-kernels<native_cpu>' -S %s \
; RUN:   | FileCheck %s --implicit-check-not='call{{.*}}@__scythe_'

target triple = "x86_64-unknown-linux-gnu"

; A range is one loop, with no guard.
; CHECK-LABEL: define hidden void @range(
; CHECK:      %group = phi i64 [ %begin,
; CHECK-NEXT: call i32 @range.item(
; CHECK-NEXT: [[NEXT:%.*]] = add nuw nsw i64 %group, 1
; CHECK-NEXT: icmp ult i64 [[NEXT]], %end
define spir_kernel void @range() "scythe-kind"="range" {
  %id = call i64 @__scythe_global_id(i32 0)
  call void @use(i64 %id)
  ret void
}

; What is cheap is computed again after a barrier; the rest is kept in scratch
; memory, and so are private arrays, which are interleaved.
; CHECK-LABEL: define internal i32 @barrier.item(
; CHECK:      [[ARRAY:%.*]] = getelementptr inbounds [8 x i8], ptr {{.*}}, i64 %item
; CHECK:      [[SLOT:%.*]] = getelementptr inbounds [8 x i8], ptr {{.*}}, i64 %item
; CHECK-NEXT: switch i32 %region
; CHECK:      store i64 %costly, ptr [[SLOT]]
; CHECK-NEXT: ret i32 1
; CHECK:      resume:
; CHECK-NEXT: [[CHEAP:%.*]] = shl i64 %local.x, 1
; CHECK-NEXT: [[COSTLY:%.*]] = load i64, ptr [[SLOT]]
; CHECK:      call void @use(i64 [[CHEAP]])
; CHECK-NEXT: store i64 [[COSTLY]], ptr [[ARRAY]]
; CHECK-LABEL: define hidden void @barrier(
; CHECK-SAME: [[BARRIER:#[0-9]+]] {
; CHECK-NOT:  {{memset|lane}}
; CHECK:      call i32 @barrier.item({{.*}}, i32 0)
; CHECK-NOT:  lane
; CHECK:      call i32 @barrier.item({{.*}}, i32 1)
define spir_kernel void @barrier() "scythe-kind"="nd_range" {
  %array = alloca [5 x i64]
  %id = call i64 @__scythe_local_id(i32 0)
  %cheap = shl i64 %id, 1
  %costly = call i64 @compute()
  call void @__scythe_group_barrier()
  call void @use(i64 %cheap)
  store i64 %costly, ptr %array
  ret void
}

; Only the first sub-group of eight reaches the shuffle, so each sub-group
; follows its own regions, and the others are marked as finished.
; CHECK-LABEL: define internal i32 @shuffle.item(
; CHECK:      udiv i32 {{.*}}, 8
; CHECK:      [[LANE:%.*]] = and i64 %item, 7
; CHECK-NEXT: [[SENT:%.*]] = getelementptr inbounds i32, ptr %sent, i64 [[LANE]]
; CHECK-NEXT: store i32 5, ptr [[SENT]]
; CHECK-NEXT: ret i32 1
; CHECK:      getelementptr inbounds i32, ptr %received, i64 3
; CHECK:      store i8 1,
; CHECK-NEXT: ret i32 0
; CHECK-LABEL: define hidden void @shuffle(
; CHECK:      @llvm.memset{{.*}} %scratch, i8 0, i64 1024
; CHECK:      %sub.group = phi
; CHECK:      %lane = phi
; CHECK:      call i32 @shuffle.item({{.*}}, i32 0)
; CHECK:      @llvm.memcpy{{.*}} %received, {{.*}} %sent, i64 32
; CHECK:      i32 1, label %sub.group.region1
define spir_kernel void @shuffle() "scythe-kind"="nd_range" "scythe-sub-group-size"="8" {
  %id = call i32 @__scythe_sub_group_id()
  %first = icmp eq i32 %id, 0
  br i1 %first, label %exchange, label %done
exchange:
  call i32 @__scythe_shuffle(i32 5, i32 3)
  br label %done
done:
  ret void
}

; Flags, then room for 1040 arrays and 1024 values.
; CHECK: attributes [[BARRIER]] = {{.*}} "scythe-scratch-size"="50816"

declare i64 @compute()
declare void @use(i64)
declare i64 @__scythe_global_id(i32)
declare i64 @__scythe_local_id(i32)
declare i32 @__scythe_sub_group_id()
declare void @__scythe_group_barrier()
declare i32 @__scythe_shuffle(i32, i32)
