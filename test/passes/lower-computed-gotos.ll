; Labels become numbers, and a jump to one a switch.
; RUN: %opt -passes=scythe-lower-computed-gotos -S %s \
; RUN:   | FileCheck %s --implicit-check-not='{{blockaddress|indirectbr}}'

; CHECK: @table = constant [2 x ptr] [ptr inttoptr (i64 2 to ptr), ptr inttoptr (i64 1 to ptr)]
@table = constant [2 x ptr] [ptr blockaddress(@jumps, %twice),
                             ptr blockaddress(@jumps, %once)]

; CHECK-LABEL: @jumps(
; CHECK:      switch i64 %{{.*}}, label %once [
; CHECK-NEXT:   i64 2, label %twice
; CHECK-NEXT: ]
; CHECK:      phi i32 [ 2, %once ], [ 1, %entry ]{{$}}
define i32 @jumps(ptr %label) {
entry:
  indirectbr ptr %label, [label %once, label %twice, label %twice]
once:
  br label %twice
twice:
  %way = phi i32 [ 1, %entry ], [ 1, %entry ], [ 2, %once ]
  ret i32 %way
}

; CHECK-LABEL: @has_no_label(
; CHECK-NEXT: unreachable
define void @has_no_label(ptr %label) {
  indirectbr ptr %label, []
}
