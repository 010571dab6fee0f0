; What AMD's code generator would do poorly is rewritten, and nothing else.
; RUN: %opt -passes='scythe-legalize<amd_gpu_gfx1100>' -S %s | FileCheck %s

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @covered_fences(
; CHECK-NEXT: fence syncscope("agent") release
; CHECK-NEXT: @llvm.amdgcn.s.barrier
; CHECK-NEXT: fence acq_rel
; CHECK-NEXT: ret
define amdgpu_kernel void @covered_fences() {
  fence syncscope("agent") release
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  fence acq_rel
  fence acq_rel
  ret void
}

; The neighbour is of another order, weaker, of one address space, or apart.
; CHECK-LABEL: @needed_fences(
; CHECK-COUNT-8: {{^  fence}}
define amdgpu_kernel void @needed_fences(ptr addrspace(1) %p) {
  fence syncscope("agent") release
  fence syncscope("workgroup") acquire
  store i32 0, ptr addrspace(1) %p
  fence syncscope("agent") acq_rel
  fence syncscope("workgroup") seq_cst
  store i32 1, ptr addrspace(1) %p
  fence syncscope("agent-one-as") acquire
  fence syncscope("workgroup") acquire
  store i32 2, ptr addrspace(1) %p
  fence syncscope("agent") acquire, !mmra !{!"amdgpu-synchronize-as", !"local"}
  fence syncscope("workgroup") acquire
  ret void
}

; Only the workspace, at byte 104 of the header, is known to be coarse-grained.
; CHECK-LABEL: @pointers(
; CHECK-NOT: freeze
; CHECK: atomicrmw fadd ptr addrspace(1) {{.*}} 1.0{{.*}} !amdgpu.no.fine.grained.memory {{.*}} !amdgpu.no.remote.memory
; CHECK: atomicrmw fadd ptr addrspace(1) {{.*}} 2.0{{.*}} align 4{{$}}
define amdgpu_kernel void @pointers(ptr addrspace(4) byref([16 x i64]) %header,
                                    ptr addrspace(4) byref([16 x i64]) %object) {
  %header.field = getelementptr i8, ptr addrspace(4) %header, i64 104
  %workspace = load ptr, ptr addrspace(4) %header.field
  %frozen = freeze ptr %workspace
  %cell = getelementptr i8, ptr %frozen, i64 128
  atomicrmw fadd ptr %cell, float 1.0 monotonic
  %object.field = getelementptr i8, ptr addrspace(4) %object, i64 104
  %users = load ptr, ptr addrspace(4) %object.field
  atomicrmw fadd ptr %users, float 2.0 monotonic
  ret void
}

; CHECK-LABEL: @parameters(
; CHECK-NEXT: [[WORD:%.*]] = load i32, ptr addrspace(4) %truncated, align 8
; CHECK-NEXT: store i32 [[WORD]],
; CHECK-NEXT: load i64, ptr addrspace(4) %whole
define amdgpu_kernel void @parameters(ptr addrspace(4) %truncated,
                                      ptr addrspace(4) %whole, ptr addrspace(1) %out) {
  %a = load i64, ptr addrspace(4) %truncated, align 8
  %a.low = trunc i64 %a to i32
  store i32 %a.low, ptr addrspace(1) %out
  %b = load i64, ptr addrspace(4) %whole, align 8
  %b.low = trunc i64 %b to i32
  store i32 %b.low, ptr addrspace(1) %out
  store i64 %b, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @global_id(
; CHECK:      [[LOW:%.*]] = trunc i64 %group to i32
; CHECK-NEXT: [[WIDE_LOW:%.*]] = zext i32 [[LOW]] to i64
; CHECK-NEXT: [[SHIFTED:%.*]] = lshr i64 %group, 32
; CHECK-NEXT: [[HIGH:%.*]] = trunc i64 [[SHIFTED]] to i32
; CHECK-NEXT: [[HALF:%.*]] = insertelement <2 x i32> poison, i32 %local, i64 0
; CHECK-NEXT: [[HIGH_PRODUCT:%.*]] = mul i32 [[HIGH]], %size
; CHECK-NEXT: [[PAIR:%.*]] = insertelement <2 x i32> [[HALF]], i32 [[HIGH_PRODUCT]], i64 1
; CHECK-NEXT: [[ADDEND:%.*]] = bitcast <2 x i32> [[PAIR]] to i64
; CHECK-NEXT: [[SIZE:%.*]] = zext i32 %size to i64
; CHECK-NEXT: [[PRODUCT:%.*]] = mul i64 [[WIDE_LOW]], [[SIZE]]
; CHECK-NEXT: [[SUM:%.*]] = add i64 [[PRODUCT]], [[ADDEND]]
; CHECK-NEXT: [[ID:%.*]] = add i64 [[SUM]], %offset
; CHECK-NEXT: store i64 [[ID]],
define amdgpu_kernel void @global_id(i64 %group, i32 %size, i64 %offset, ptr addrspace(1) %out) {
  %local = call i32 @llvm.amdgcn.workitem.id.x()
  %wide.local = zext i32 %local to i64
  %wide.size = zext i32 %size to i64
  %first = mul i64 %group, %wide.size
  %rest = add i64 %offset, %wide.local
  %id = add i64 %rest, %first
  store i64 %id, ptr addrspace(1) %out
  ret void
}

; The scalar unit cannot help with a product that differs between lanes.
; CHECK-LABEL: @divergent_product(
; CHECK:      %product = mul i64 %pitch, %row
; CHECK-NEXT: %index = add i64 %product, %row
define amdgpu_kernel void @divergent_product(i64 %pitch, ptr addrspace(1) %out) {
  %local = call i32 @llvm.amdgcn.workitem.id.x()
  %row = zext i32 %local to i64
  %product = mul i64 %pitch, %row
  %index = add i64 %product, %row
  store i64 %index, ptr addrspace(1) %out
  ret void
}

; An array that goes to registers is simplified there. Otherwise the second load
; would seem to depend on the first, its neighbour, and the code generator hang.
; CHECK-LABEL: @index_from_array(
; CHECK-SAME: [[PROMOTED:#[0-9]+]] {
; CHECK-NOT:  {{alloca|insertelement}}
; CHECK:      %second = load i64, ptr addrspace(1) %in,
define amdgpu_kernel void @index_from_array(ptr addrspace(1) %in) {
  %array = alloca { [3 x i8] }, addrspace(5)
  %middle = getelementptr i8, ptr addrspace(5) %array, i32 1
  store i8 0, ptr addrspace(5) %middle
  %next = getelementptr i8, ptr addrspace(1) %in, i64 8
  %first = load i32, ptr addrspace(1) %next
  %bit = and i32 %first, 1
  %either = getelementptr i8, ptr addrspace(5) %array, i32 %bit
  store i8 0, ptr addrspace(5) %either
  %zero = load i8, ptr addrspace(5) %middle
  %index = and i8 %zero, 1
  %address = getelementptr i64, ptr addrspace(1) %in, i8 %index
  %second = load i64, ptr addrspace(1) %address
  store volatile i64 %second, ptr addrspace(1) %next
  ret void
}

; The code generator must not spend its budget of registers a second time.
; CHECK: attributes [[PROMOTED]] = {{.*}}"amdgpu-promote-alloca-to-vector-max-regs"="0"
