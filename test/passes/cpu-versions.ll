; A CPU kernel gets a version for each level of processor that could help it.
; RUN: %opt -passes='scythe-lower-kernels<native_cpu>' -S %s \
; RUN:   | FileCheck %s --implicit-check-not='define {{.*}}.avx' \
; RUN:     --implicit-check-not=fence

target triple = "x86_64-unknown-linux-gnu"

; Rows of under four work-items stay with the scalar loop.
; CHECK-LABEL: define hidden void @portable(
; CHECK:     icmp uge i32 {{.*}}, 2
; CHECK:     icmp uge i64 {{.*}}, 4
; CHECK:     call void @portable.avx512(
; CHECK:     icmp uge i32 {{.*}}, 1
; CHECK:     call void @portable.avx2(
; CHECK:     call i32 @portable.item(
; CHECK:     define internal void @portable.avx2({{.*}} [[V3:#[0-9]+]] {
; CHECK:     @llvm.masked.store.v8i64
; CHECK:     define internal void @portable.avx512({{.*}} [[V4:#[0-9]+]] {
; CHECK:     @llvm.masked.store.v16i64
define spir_kernel void @portable() "scythe-kind"="range" "target-cpu"="x86-64" {
  %id = call i64 @__scythe_global_id(i32 0)
  %slot = getelementptr i64, ptr @data, i64 %id
  store i64 %id, ptr %slot
  ret void
}

; With -march, there is no other level, and no question to ask of the header.
; CHECK-LABEL: define hidden void @chosen(
; CHECK:     icmp uge i32 {{.*}}, 0
; CHECK:     define internal void @chosen.avx2({{.*}} [[HASWELL:#[0-9]+]] {
define spir_kernel void @chosen() "scythe-kind"="range" "target-cpu"="haswell" {
  %id = call i64 @__scythe_global_id(i32 0)
  %slot = getelementptr i64, ptr @data, i64 %id
  store i64 %id, ptr %slot
  ret void
}

; CHECK-LABEL: define hidden void @old(
define spir_kernel void @old() "scythe-kind"="range" "target-cpu"="nehalem" {
  %id = call i64 @__scythe_global_id(i32 0)
  %slot = getelementptr i64, ptr @data, i64 %id
  store i64 %id, ptr %slot
  ret void
}

; The counter is known to be uniform after the barrier. As all work-items leave
; the loop together, none needs a flag.
; CHECK-LABEL: define internal i32 @counter.item(
; CHECK-NOT: store i8 1
; CHECK:     load i64, ptr {{.*}}, !scythe.shape [[UNIFORM:![0-9]+]]
; CHECK-NOT: store i8 1
; CHECK-LABEL: define hidden void @counter(
define spir_kernel void @counter() "scythe-kind"="nd_range" "target-cpu"="nehalem" {
entry:
  %limit = load i64, ptr @data
  br label %loop
loop:
  %count = phi i64 [ 0, %entry ], [ %next, %loop ]
  call void @__scythe_group_barrier()
  %next = add i64 %count, 1
  %more = icmp ult i64 %next, %limit
  br i1 %more, label %loop, label %done
done:
  ret void
}

; A region leads only to those that can follow it.
; CHECK-LABEL: define hidden void @stages(
; CHECK:      switch i32 {{.*}} [
; CHECK-NEXT:   i32 1, label %group.region1
; CHECK-NEXT: ]
define spir_kernel void @stages() "scythe-kind"="nd_range" "target-cpu"="nehalem" {
  call void @__scythe_group_barrier()
  call void @__scythe_group_barrier()
  ret void
}

; The request to unroll a slice's loop is meant for GPUs.
; CHECK-LABEL: define internal i32 @slices.item(
; CHECK:     br i1 %more, {{.*}}, !llvm.loop [[SLICE:![0-9]+]]
define spir_kernel void @slices() "scythe-kind"="partitioned" "target-cpu"="nehalem" {
entry:
  %limit = load i64, ptr @data
  br label %loop
loop:
  %count = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add i64 %count, 1
  %more = icmp ult i64 %next, %limit
  br i1 %more, label %loop, label %done, !llvm.loop !0
done:
  ret void
}

; Code that runs in order gets a region of its own, and what it loads from one
; address differs from work-item to work-item.
; CHECK-LABEL: define internal i32 @in_order.item(
; CHECK:     ret i32 1
; CHECK:     store i64 %sum, ptr @data
; CHECK:     ret i32 2
; CHECK-NOT: !scythe.shape
; CHECK-LABEL: define hidden void @in_order(
define spir_kernel void @in_order() "scythe-kind"="nd_range" "target-cpu"="nehalem" {
  fence syncscope("scythe-in-order") acq_rel
  %before = load i64, ptr @data
  %sum = add i64 %before, 1
  store i64 %sum, ptr @data
  call void @__scythe_group_barrier()
  %id = call i64 @__scythe_local_id(i32 0)
  %slot = getelementptr i64, ptr @data, i64 %id
  store i64 %before, ptr %slot
  ret void
}

; CHECK-DAG: attributes [[V3]] = {{.*}}"target-cpu"="x86-64-v3"
; CHECK-DAG: attributes [[V4]] = {{.*}}"target-cpu"="x86-64-v4"
; CHECK-DAG: attributes [[HASWELL]] = {{.*}}"target-cpu"="haswell"
; CHECK-DAG: [[SLICE]] = distinct !{[[SLICE]]}
; CHECK-DAG: [[UNIFORM]] = !{i64 0, i64 0}

@data = external global [0 x i64]
declare i64 @__scythe_global_id(i32)
declare i64 @__scythe_local_id(i32)
declare void @__scythe_group_barrier()

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.count", i32 8}
