; Initializers keep their layout in PTX, which the code generator alone would lose.
; RUN: %opt -passes='scythe-legalize<nvidia_gpu_sm_90>' %s | llc | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; CHECK: .align 1 .b8 bits[2] = {13, 18};
@bits = addrspace(1) constant [2 x <5 x i1>] [<5 x i1> <i1 1, i1 0, i1 1, i1 1, i1 0>, <5 x i1> <i1 0, i1 1, i1 0, i1 0, i1 1>]

; CHECK: .align 8 .u64 three_lanes[2] = {7, bits};
@three_lanes = addrspace(1) constant { <3 x i16>, ptr addrspace(1) } { <3 x i16> <i16 7, i16 0, i16 0>, ptr addrspace(1) @bits }

; CHECK: .align 16 .u64 after_pointer[8] = {1, 0, bits, 0, 2, 0, bits, 0};
%row = type { i128, ptr addrspace(1) }
@after_pointer = addrspace(1) constant [2 x %row] [%row { i128 1, ptr addrspace(1) @bits }, %row { i128 2, ptr addrspace(1) @bits }]
