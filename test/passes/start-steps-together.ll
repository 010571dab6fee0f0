; On the CPU, a sub-group barrier that ends an `if` gets another before the
; `if`, but only where each lane comes to both equally often. A barrier is a
; return of the next region's number.
; RUN: %opt -passes='scythe-lower-kernels<native_cpu>' -S %s | FileCheck %s

target triple = "x86_64-unknown-linux-gnu"

; CHECK-LABEL: define internal i32 @step.item(
; CHECK:      call i1 @decide()
; CHECK:      ret i32 1
; CHECK:      call void @work()
; CHECK:      ret i32 2
; CHECK-LABEL: define hidden void @step(
define spir_kernel void @step() #0 {
  %takes.part = call i1 @decide()
  br i1 %takes.part, label %then, label %join
then:
  call void @work()
  br label %join
join:
  call void @__scythe_sub_group_barrier()
  ret void
}

; Lanes that go round again would wait at the fork for those at the join.
; CHECK-LABEL: define internal i32 @fork_repeats.item(
; CHECK-NOT:  ret i32 2
; CHECK-LABEL: define hidden void @fork_repeats(
define spir_kernel void @fork_repeats() #0 {
  br label %fork
fork:
  %takes.part = call i1 @decide()
  br i1 %takes.part, label %then, label %join
then:
  %retries = call i1 @decide()
  br i1 %retries, label %fork, label %join
join:
  call void @__scythe_sub_group_barrier()
  %goes.on = call i1 @decide()
  br i1 %goes.on, label %fork, label %done
done:
  ret void
}

; CHECK-LABEL: define internal i32 @join_is_skipped.item(
; CHECK-NOT:  ret i32 2
; CHECK-LABEL: define hidden void @join_is_skipped(
define spir_kernel void @join_is_skipped() #0 {
  %takes.part = call i1 @decide()
  br i1 %takes.part, label %then, label %join
then:
  %leaves = call i1 @decide()
  br i1 %leaves, label %done, label %join
join:
  call void @__scythe_sub_group_barrier()
  br label %done
done:
  ret void
}

; The top of a loop ends no `if`.
; CHECK-LABEL: define internal i32 @join_repeats.item(
; CHECK-NOT:  ret i32 2
; CHECK-LABEL: define hidden void @join_repeats(
define spir_kernel void @join_repeats() #0 {
  br label %top
top:
  call void @__scythe_sub_group_barrier()
  %goes.on = call i1 @decide()
  br i1 %goes.on, label %top, label %done
done:
  ret void
}

; Work-items take turns from the fence to the group's barrier, as in a scan.
; CHECK-LABEL: define internal i32 @in_order.item(
; CHECK:      call i1 @decide()
; CHECK-NOT:  ret
; CHECK:      call void @work()
; CHECK-LABEL: define hidden void @in_order(
define spir_kernel void @in_order() #0 {
  fence syncscope("scythe-in-order") acq_rel
  %is.first = call i1 @decide()
  br i1 %is.first, label %then, label %join
then:
  call void @work()
  br label %join
join:
  call void @__scythe_group_barrier()
  call void @__scythe_sub_group_barrier()
  ret void
}

declare i1 @decide()
declare void @work()
declare void @__scythe_group_barrier()
declare void @__scythe_sub_group_barrier()

attributes #0 = { "scythe-kind"="nd_range" }
