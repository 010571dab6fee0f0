; The code generator would write other bytes for a vector of bits, or one with
; padding.
; RUN: %opt -passes='scythe-legalize<nvidia_gpu_sm_90>' -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; CHECK: @masks = {{.*}} [2 x <1 x i8>] [<1 x i8> splat (i8 13), <1 x i8> zeroinitializer]
@masks = addrspace(1) constant [2 x <5 x i1>] [<5 x i1> <i1 1, i1 0, i1 1, i1 1, i1 0>, <5 x i1> zeroinitializer]

; CHECK: @record = {{.*}} { i8 1, <2 x i8> <i8 -1, i8 1>, <2 x i16> <i16 2, i16 3> }
@record = addrspace(1) constant { i8, <9 x i1>, <2 x i16> } { i8 1, <9 x i1> splat (i1 1), <2 x i16> <i16 2, i16 3> }

; CHECK: @padded = {{.*}} { <8 x i8> <i8 1, i8 0, i8 2, i8 0, i8 3, i8 0, i8 0, i8 0>, ptr addrspace(1) @masks }
@padded = addrspace(1) constant { <3 x i16>, ptr addrspace(1) } { <3 x i16> <i16 1, i16 2, i16 3>, ptr addrspace(1) @masks }
