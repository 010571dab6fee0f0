; GPU and SPIR-V kernels take the header and the object, and mask padding.
; DEFINE: %{check} = FileCheck %s --implicit-check-not='call{{.*}}@__scythe_' --check-prefixes
; RUN: sed 's/KERNEL/ptx_kernel/' %s | %opt -mtriple=nvptx64-nvidia-cuda -S \
; RUN:   -passes='scythe-lower-kernels<nvidia_gpu_sm_90>' | %{check}=CHECK,PTX
; RUN: sed 's/KERNEL/amdgpu_kernel/' %s | %opt -mtriple=amdgcn-amd-amdhsa -S \
; RUN:   -passes='scythe-lower-kernels<amd_gpu_gfx90a>' | %{check}=CHECK,AMD -DWAVE=64
; RUN: sed 's/KERNEL/amdgpu_kernel/' %s | %opt -mtriple=amdgcn-amd-amdhsa -S \
; RUN:   -passes='scythe-lower-kernels<amd_gpu_gfx1100>' | %{check}=CHECK,AMD -DWAVE=32
; RUN: sed 's/KERNEL/spir_kernel/' %s | %opt -mtriple=spirv64 -S \
; RUN:   -passes='scythe-lower-kernels<spir64>' | %{check}=CHECK,SPIRV

; CHECK-LABEL: @range(
; PTX-SAME:   byval({ [16 x i64] }) align 8 "nvvm.grid_constant" %header, {{.*}} byval({ [3 x i32] }) align 4 "nvvm.grid_constant" %object)
; AMD-SAME:   ptr addrspace(4) readonly byref({ [16 x i64] }) align 8 %header, {{.*}} byref({ [3 x i32] }) align 4 %object)
; SPIRV-SAME: byval({ [3 x i32] }) align 4 %object, ptr addrspace(3) align 128 %local)
; PTX:        @llvm.nvvm.read.ptx.sreg.ctaid.x()
; PTX:        @llvm.nvvm.read.ptx.sreg.tid.y()
; AMD:        @llvm.amdgcn.workgroup.id.x()
; AMD:        @llvm.amdgcn.workitem.id.y()
; SPIRV:      @_Z13get_global_idj(i32 0)
; SPIRV:      @_Z13get_global_idj(i32 1)
; CHECK:      br i1 {{.*}}, label %body, label %padding
; AMD:        addrspacecast ptr addrspace(4) %object to ptr
; An axis that the kernel does not use is a constant.
; CHECK:      store i64 0,
; CHECK-NEXT: store i64 1,
define KERNEL void @range() #0 {
  %bytes = call ptr @__scythe_kernel_object()
  %id = call i64 @__scythe_global_id(i32 2)
  %size = call i64 @__scythe_global_size(i32 2)
  store i64 %id, ptr %bytes
  store i64 %size, ptr %bytes
  ret void
}

; An object past the target's limit comes by pointer.
; CHECK-LABEL: @groups(
; CHECK-SAME: ptr addrspace(1) noalias readonly align 8 dereferenceable(8000) %object
; SPIRV-SAME: !intel_reqd_sub_group_size
; CHECK-NOT:  padding
; PTX:        store i32 32, ptr addrspacecast (ptr addrspace(3) @__scythe_shared to ptr)
; PTX-NEXT:   @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
; PTX-NEXT:   @llvm.nvvm.shfl.sync.idx.i32(i32 -1, i32 7, i32 3, i32 31)
; AMD:        fence syncscope("workgroup") release
; AMD-NEXT:   @llvm.amdgcn.s.barrier()
; AMD-NEXT:   fence syncscope("workgroup") acquire
; AMD-NEXT:   @llvm.amdgcn.ds.bpermute(i32 12, i32 7)
; SPIRV:      addrspacecast ptr addrspace(3) %local
; SPIRV:      @_Z22get_max_sub_group_sizev()
; SPIRV:      @_Z22__spirv_ControlBarrieriii(i32 2, i32 2, i32 784)
; SPIRV-NEXT: @_Z30__spirv_GroupNonUniformShufflejjj(i32 3, i32 7, i32 3)
define KERNEL void @groups() #1 {
  %local = call ptr @__scythe_local_memory()
  %width = call i32 @__scythe_sub_group_max_size()
  store i32 %width, ptr %local
  call void @__scythe_group_barrier()
  call i32 @__scythe_shuffle(i32 7, i32 3)
  ret void
}

; CHECK-LABEL: @default_width(
; PTX: store i32 32,
; AMD: store i32 [[WAVE]],
define KERNEL void @default_width() "scythe-kind"="nd_range" {
  %bytes = call ptr @__scythe_kernel_object()
  %width = call i32 @__scythe_sub_group_max_size()
  store i32 %width, ptr %bytes
  ret void
}

declare i64 @__scythe_global_id(i32)
declare i64 @__scythe_global_size(i32)
declare ptr @__scythe_kernel_object()
declare ptr @__scythe_local_memory()
declare i32 @__scythe_sub_group_max_size()
declare void @__scythe_group_barrier()
declare i32 @__scythe_shuffle(i32, i32)

attributes #0 = { "scythe-kind"="range" "scythe-dimensions"="2" "scythe-object-size"="12" "scythe-object-alignment"="4" }
attributes #1 = { "scythe-kind"="nd_range" "scythe-object-size"="8000" "scythe-object-alignment"="8" "scythe-sub-group-size"="32" }
