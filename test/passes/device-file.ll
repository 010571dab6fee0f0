; The passes that end a device pass keep what kernels and other files can reach,
; and let another file define what is SYCL_EXTERNAL.
; RUN: %opt -S %s \
; RUN:   -passes=scythe-drop-virtual-tables,scythe-prune-to-entry-points,scythe-check-device-file \
; RUN:   | FileCheck %s --implicit-check-not=_ZTV --implicit-check-not=@host_only
; RUN: not %opt -passes=scythe-drop-virtual-tables,scythe-check-device-code %s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=LINKED

; The table of a class with a virtual base holds an offset that code needs.
; RUN: sed 's/inrange(-16/inrange(-24/' %s \
; RUN:   | not %opt -passes=scythe-drop-virtual-tables,scythe-check-device-file 2>&1 \
; RUN:   | FileCheck %s --check-prefix=VIRTUAL-BASE

; LINKED: a.cpp:7:3: kernel 'kernel' calls 'elsewhere', which has no device definition in this link
; VIRTUAL-BASE: kernel 'kernel' needs the vtable for shape

@_ZTV5shape = linkonce_odr constant [4 x ptr] [ptr null, ptr null, ptr null, ptr @host_only]

define void @host_only() {
  ret void
}

; CHECK: define spir_kernel void @kernel
; CHECK-NEXT: call void @elsewhere()
define spir_kernel void @kernel(ptr %object) {
  store ptr getelementptr inbounds inrange(-16, 8) ([4 x ptr], ptr @_ZTV5shape, i32 0, i32 3), ptr %object
  call void @elsewhere(), !scythe.line !{!"a.cpp", i32 7, i32 3}
  ret void
}

; CHECK: define void @exported
define void @exported() "scythe-external" {
  ret void
}

declare void @elsewhere() "scythe-external"
