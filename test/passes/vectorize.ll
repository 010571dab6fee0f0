; A function for one work-item becomes one for a vector of them.
; RUN: %opt -passes='scythe-vectorize<native_cpu>,function(instcombine<no-verify-fixpoint>,simplifycfg)' \
; RUN:   -S %s | FileCheck %s

target triple = "x86_64-unknown-linux-gnu"

; These stay as they are: a lane that spins, a call that might wait or print,
; code that must run in order, and gathers with nothing to pay for them.
; CHECK: define i32 @spin(
; CHECK: define i32 @opaque(
; CHECK: define i32 @in_order(
; CHECK: define i32 @only_gathers(
define i32 @spin(i64 "scythe-counting" %id, ptr %p, ptr %lock) #0 {
entry:
  br label %wait
wait:
  %x = phi float [ 1.0, %entry ], [ %y, %wait ]
  %slot = getelementptr float, ptr %p, i64 %id
  %a = load float, ptr %slot
  %b = call float @llvm.sin.f32(float %a)
  %y = fdiv float %x, %b
  store float %y, ptr %slot
  %held = atomicrmw xchg ptr %lock, i32 1 acquire
  %free = icmp eq i32 %held, 0
  br i1 %free, label %done, label %wait
done:
  ret i32 0
}

define i32 @opaque(i64 "scythe-counting" %id, ptr %p) #0 {
  %slot = getelementptr float, ptr %p, i64 %id
  %a = load float, ptr %slot
  %b = call float @llvm.sin.f32(float %a)
  %c = call float @llvm.cos.f32(float %b)
  store float %c, ptr %slot
  call void @unknown()
  ret i32 0
}

define i32 @in_order(i64 "scythe-counting" %id, ptr %p) #0 {
  fence syncscope("scythe-in-order") acq_rel
  %slot = getelementptr float, ptr %p, i64 %id
  store float 1.0, ptr %slot
  ret i32 0
}

define i32 @only_gathers(i64 "scythe-counting" %id, ptr %p, i64 %n) #0 {
  %index = mul i64 %id, %n
  %slot = getelementptr float, ptr %p, i64 %index
  %a = load float, ptr %slot
  %b = fneg float %a
  store float %b, ptr %slot
  ret i32 0
}

; Neighbouring addresses make one access, and a uniform load stays scalar.
; CHECK-LABEL: @scale.wide(i64 %id, ptr %p, ptr %factor, <16 x i1> %mask)
; CHECK:      [[SLOT:%.*]] = getelementptr float, ptr %p, i64 %id
; CHECK-NEXT: call <16 x float> @llvm.masked.load{{.*}}[[SLOT]], <16 x i1> %mask,
; CHECK-NEXT: load float, ptr %factor
; CHECK:      fmul <16 x float>
; CHECK-NEXT: call void @llvm.masked.store{{.*}}[[SLOT]], <16 x i1> %mask)
define i32 @scale(i64 "scythe-counting" %id, ptr %p, ptr %factor) #0 {
  %slot = getelementptr float, ptr %p, i64 %id
  %a = load float, ptr %slot
  %f = load float, ptr %factor
  %b = fmul float %a, %f
  store float %b, ptr %slot
  ret i32 0
}

; The fields of neighbouring records share one load and one store.
; CHECK-LABEL: @records.wide(
; CHECK:     call <32 x float> @llvm.masked.load
; CHECK-NOT: call {{.*}}@llvm.masked.load
; CHECK:     call void @llvm.masked.store.v32f32
; CHECK-NOT: call {{.*}}@llvm.masked.store
define i32 @records(i64 "scythe-counting" %id, ptr %p) #0 {
  %first = getelementptr [2 x float], ptr %p, i64 %id
  %second = getelementptr float, ptr %first, i64 1
  %y = load float, ptr %second
  %x = load float, ptr %first
  %sum = fadd float %x, %y
  %ratio = fdiv float %x, %y
  store float %sum, ptr %first
  store float %ratio, ptr %second
  ret i32 0
}

; A private array is interleaved, so a uniform index needs no gather.
; CHECK-LABEL: @private.wide(
; CHECK-NOT: call {{.*masked.(gather|scatter)}}
; CHECK:     call <16 x float> @llvm.masked.load
; CHECK-NOT: call {{.*masked.(gather|scatter)}}
define i32 @private(i64 "scythe-counting" %id, ptr %p, i64 %j, i64 %k) #0 {
  %array = alloca [4 x float]
  call void @llvm.memset.p0.i64(ptr align 4 %array, i8 0, i64 16, i1 false)
  %written = getelementptr float, ptr %array, i64 %j
  store float 1.0, ptr %written
  %read = getelementptr float, ptr %array, i64 %k
  %a = load float, ptr %read
  %slot = getelementptr float, ptr %p, i64 %id
  store float %a, ptr %slot
  ret i32 0
}

; A 32-bit index might wrap round between two lanes.
; CHECK-LABEL: @narrow.wide(
; CHECK:     icmp ult i32 {{.*}}, -15
; CHECK-DAG: call void @llvm.masked.store
; CHECK-DAG: call void @llvm.masked.scatter
define i32 @narrow(i64 "scythe-counting" %id, ptr %p, i32 %offset) #0 {
  %low = trunc i64 %id to i32
  %sum = add i32 %low, %offset
  %index = zext i32 %sum to i64
  %slot = getelementptr float, ptr %p, i64 %index
  store float 1.0, ptr %slot
  ret i32 0
}

; A block that no lane takes is skipped, so its uniform load is safe. A lane that
; is masked off divides by 1.
; CHECK-LABEL: @guarded.wide(
; CHECK:      [[TAKEN:%.*]] = and <16 x i1> %mask,
; CHECK-NEXT: [[BITS:%.*]] = bitcast <16 x i1> [[TAKEN]] to i16
; CHECK-NEXT: icmp eq i16 [[BITS]], 0
; CHECK-NEXT: br i1
; CHECK:      load i64, ptr %maybe
; CHECK:      [[SAFE:%.*]] = select <16 x i1> [[TAKEN]], <16 x i64> {{.*}}, <16 x i64> splat (i64 1)
; CHECK:      udiv <16 x i64> {{.*}}, [[SAFE]]
define i32 @guarded(i64 "scythe-counting" %id, ptr %p, ptr %maybe) #0 {
entry:
  %slot = getelementptr i64, ptr %p, i64 %id
  %a = load i64, ptr %slot
  %zero = icmp eq i64 %a, 0
  br i1 %zero, label %done, label %divide
divide:
  %total = load i64, ptr %maybe
  %share = udiv i64 %total, %a
  %x = uitofp i64 %share to float
  %y = call float @llvm.sin.f32(float %x)
  %z = call float @llvm.cos.f32(float %y)
  store float %z, ptr %slot
  br label %done
done:
  ret i32 0
}

; The loop runs while any lane does, and each keeps the count at which it left.
; CHECK-LABEL: @escape.wide(
; CHECK-DAG: [[ACTIVE:%.*]] = phi <8 x i1>
; CHECK-DAG: = phi i32
; CHECK:     fmul <8 x float>
; CHECK:     select <8 x i1> {{.*}}, <8 x i32>
; CHECK:     bitcast <8 x i1> {{.*}} to i8
define i32 @escape(i64 "scythe-counting" %id, ptr %p) #1 {
entry:
  %slot = getelementptr float, ptr %p, i64 %id
  %start = load float, ptr %slot
  br label %loop
loop:
  %x = phi float [ %start, %entry ], [ %square, %loop ]
  %count = phi i32 [ 0, %entry ], [ %next, %loop ]
  %square = fmul float %x, %x
  %next = add i32 %count, 1
  %small = fcmp olt float %square, 100.0
  br i1 %small, label %loop, label %done
done:
  store i32 %count, ptr %slot
  ret i32 0
}

; glibc's vector log10f is not exact enough, so the one for doubles serves. An
; atomic operation is done for each active lane.
; CHECK-LABEL: @library.wide(
; CHECK:         call <8 x float> @_ZGVdN8v_sinf(
; CHECK-COUNT-2: call <4 x double> @_ZGVdN4v_log10(
; CHECK:         call {{.*}} @llvm.cttz.i8(
; CHECK:         atomicrmw fadd ptr %total, float
define i32 @library(i64 "scythe-counting" %id, ptr %p, ptr %total) #1 {
  %slot = getelementptr float, ptr %p, i64 %id
  %a = load float, ptr %slot
  %b = call float @llvm.sin.f32(float %a)
  %c = call float @llvm.log10.f32(float %b)
  %old = atomicrmw fadd ptr %total, float %c monotonic
  ret i32 0
}

declare void @unknown()
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

attributes #0 = { "target-cpu"="x86-64-v4" }
attributes #1 = { "target-cpu"="x86-64-v3" }
