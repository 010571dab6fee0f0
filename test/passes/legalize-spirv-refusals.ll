; What cannot be rewritten for SPIR-V is refused, with the cause and the cure.
; RUN: rm -rf %t && split-file %s %t
; DEFINE: %{refuse} = not %opt -mtriple=spirv64 -passes='scythe-legalize<spir64>' -disable-output
; RUN: %{refuse} %t/pointers.ll 2>&1 | FileCheck %s --check-prefix=POINTERS
; RUN: %{refuse} %t/loop.ll 2>&1 | FileCheck %s --check-prefix=LOOP
; RUN: %{refuse} %t/atomic.ll 2>&1 | FileCheck %s --check-prefix=ATOMIC
; RUN: %{refuse} %t/call.ll 2>&1 | FileCheck %s --check-prefix=WIDE
; RUN: sed s/i128/i24/ %t/call.ll | %{refuse} 2>&1 | FileCheck %s --check-prefix=ODD
; RUN: %{refuse} %t/assembly.ll 2>&1 | FileCheck %s --check-prefix=ASSEMBLY

;--- assembly.ll
; ASSEMBLY: function 'jump' has inline assembly
define void @jump() {
  callbr void asm sideeffect "", "!i"() to label %end [label %end]
end:
  ret void
}

;--- pointers.ll
; POINTERS: a kernel uses 'inner', a constant that points into another
@table = constant [2 x i32] zeroinitializer
@inner = constant ptr getelementptr (i8, ptr @table, i64 4)

;--- loop.ll
; LOOP: function 'grow' allocates a variable amount of stack memory
define void @grow(ptr %out) {
  br label %again
again:
  %more = alloca i32
  store ptr %more, ptr %out
  br label %again
}

;--- atomic.ll
; ATOMIC: function 'clear' uses an atomic of more than 64 bits
define void @clear(ptr %at) {
  store atomic i128 0, ptr %at release, align 16
  ret void
}

;--- call.ll
; WIDE: function 'pass' uses an integer of more than 64 bits
; ODD: function 'pass' uses an integer of an odd width
declare void @variadic(...)

define void @pass() {
  call void (...) @variadic(i128 1)
  ret void
}
