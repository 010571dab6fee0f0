; Each loop leaves the legaliser with one entry. See also link/ptxas-faults.cpp.
; RUN: %opt -passes='print<cycles>' -disable-output %s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=BEFORE
; RUN: %opt -passes='scythe-legalize<nvidia_gpu_sm_90>' %s \
; RUN:   | %opt -passes='print<cycles>' -disable-output 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not='entries({{[^)]+ }}'
; RUN: %opt -passes='scythe-legalize<nvidia_gpu_sm_90>' -S %s \
; RUN:   | FileCheck %s --check-prefix=DEFINED --implicit-check-not=poison

; BEFORE-COUNT-3: entries({{[^)]+ }}

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: function: by_branch
; CHECK-NEXT: entries(irr.guard)
; No path leaves a register undefined, not even one that is not read there.
; DEFINED: %count.moved = phi i32 {{.*}}[ 0,
define i32 @by_branch(i1 %skips, i1 %again) {
entry:
  br i1 %skips, label %middle, label %top
top:
  br label %middle
middle:
  %count = phi i32 [ 1, %entry ], [ 2, %top ]
  br i1 %again, label %top, label %end
end:
  ret i32 %count
}

; CHECK-LABEL: function: by_switch
; CHECK-NEXT: entries(irr.guard)
define void @by_switch(i32 %first, i32 %next) {
  switch i32 %first, label %top [i32 1, label %middle
                                 i32 5, label %middle
                                 i32 7, label %end]
top:
  br label %middle
middle:
  switch i32 %next, label %end [i32 0, label %top
                                i32 2, label %top
                                i32 3, label %middle]
end:
  ret void
}

; Also unoptimised code, which a driver may compile from the PTX.
; CHECK-LABEL: function: by_empty_switch
; CHECK-NEXT: entries(irr.guard)
define void @by_empty_switch(i1 %skips, i1 %again) noinline optnone {
  br i1 %skips, label %middle, label %empty
empty:
  switch i32 0, label %top []
top:
  br i1 %again, label %middle, label %middle
middle:
  br i1 %again, label %top, label %end
end:
  ret void
}

; Nor a lane of a vector.
; DEFINED-LABEL: @half_set(
; DEFINED: insertelement <2 x i32> zeroinitializer
; DEFINED: phi <2 x i32> [ %first, %entry ], [ <i32 0, i32 1>, %other ]
define <2 x i32> @half_set(i1 %which, i32 %x) {
entry:
  %first = insertelement <2 x i32> poison, i32 %x, i32 0
  br i1 %which, label %other, label %end
other:
  br label %end
end:
  %either = phi <2 x i32> [ %first, %entry ], [ <i32 poison, i32 1>, %other ]
  ret <2 x i32> %either
}
