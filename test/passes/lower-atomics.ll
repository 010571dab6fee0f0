; Each order and scope reaches each target.
; DEFINE: %{check} = FileCheck %s --implicit-check-not=__scythe_ --check-prefixes
; RUN: %opt -mtriple=nvptx64-nvidia-cuda -passes='scythe-lower-atomics<nvidia_gpu_sm_90>' -S %s | %{check}=CHECK,PTX
; RUN: %opt -mtriple=amdgcn-amd-amdhsa -passes='scythe-lower-atomics<amd_gpu_gfx90a>' -S %s | %{check}=CHECK,AMD
; RUN: %opt -mtriple=spirv64 -passes='scythe-lower-atomics<spir64>' -S %s | %{check}=CHECK,SPIRV
; RUN: %opt -mtriple=x86_64-linux-gnu -passes='scythe-lower-atomics<native_cpu>' -S %s | %{check}=CHECK,CPU

; CHECK-LABEL: @relaxed_in_group(
; PTX-NEXT:   atomicrmw umax ptr %p, i32 1 syncscope("block") monotonic
; AMD-NEXT:   atomicrmw umax ptr %p, i32 1 syncscope("workgroup") monotonic
; SPIRV-NEXT: call spir_func i32 @_Z18__spirv_AtomicUMaxPiiii(ptr %p, i32 2, i32 0, i32 1)
; CPU-NEXT:   atomicrmw umax ptr %p, i32 1 syncscope("singlethread") monotonic
; CHECK-NEXT: ret
define i32 @relaxed_in_group(ptr %p) {
  %old = call i32 @__scythe_atomic_umax_u32(ptr %p, i32 1, i32 0, i32 2)
  ret i32 %old
}

; CHECK-LABEL: @acq_rel_on_device(
; PTX-NEXT:   fence syncscope("device") release
; PTX-NEXT:   cmpxchg ptr %p, i64 1, i64 2 syncscope("device") monotonic monotonic
; PTX:        fence syncscope("device") acquire
; AMD-NEXT:   cmpxchg ptr %p, i64 1, i64 2 syncscope("agent") acq_rel acquire
; SPIRV-NEXT: __spirv_AtomicCompareExchange{{.*}}(ptr %p, i32 1, i32 776, i32 770, i64 2, i64 1)
; CPU-NEXT:   cmpxchg ptr %p, i64 1, i64 2 acq_rel acquire
define i64 @acq_rel_on_device(ptr %p) {
  %old = call i64 @__scythe_atomic_cmpxchg_u64(ptr %p, i64 1, i64 2, i32 3, i32 3)
  ret i64 %old
}

; An order or a scope that is not a constant counts as the strongest.
; CHECK-LABEL: @unknown(
; PTX-NEXT:   fence seq_cst
; PTX-NEXT:   asm sideeffect "atom.sys.add.f32 $0, [$1], $2;"
; PTX-NEXT:   fence acquire
; AMD-NEXT:   atomicrmw fadd ptr %p, float %x seq_cst
; SPIRV-NEXT: __spirv_AtomicLoad
; SPIRV:      fadd float
; SPIRV:      __spirv_AtomicCompareExchange{{.*}}(ptr %p, i32 0, i32 784,
; SPIRV:      br i1 {{.*}}, label %updated, label %update
; CPU-NEXT:   atomicrmw fadd ptr %p, float %x seq_cst
define float @unknown(ptr %p, float %x, i32 %n) {
  %old = call float @__scythe_atomic_fadd_f32(ptr %p, float %x, i32 %n, i32 %n)
  ret float %old
}

; A store cannot acquire, and a relaxed fence does nothing.
; CHECK-LABEL: @weakened(
; PTX-NEXT:   fence syncscope("device") release
; PTX-NEXT:   store atomic i32 5, ptr %p syncscope("device") monotonic
; AMD-NEXT:   store atomic i32 5, ptr %p syncscope("agent") release
; SPIRV-NEXT: __spirv_AtomicStore{{.*}}(ptr %p, i32 1, i32 772, i32 5)
; CPU-NEXT:   store atomic i32 5, ptr %p release
; CHECK-NEXT: ret void
define void @weakened(ptr %p) {
  call void @__scythe_atomic_store_u32(ptr %p, i32 5, i32 3, i32 3)
  call void @__scythe_fence(i32 0, i32 4)
  ret void
}

declare i32 @__scythe_atomic_umax_u32(ptr, i32, i32, i32)
declare i64 @__scythe_atomic_cmpxchg_u64(ptr, i64, i64, i32, i32)
declare float @__scythe_atomic_fadd_f32(ptr, float, i32, i32)
declare void @__scythe_atomic_store_u32(ptr, i32, i32, i32)
declare void @__scythe_fence(i32, i32)
