; From sm_90 a kernel waits for the ones before it, unless a load could pass the wait.
; RUN: %opt -S -passes='scythe-legalize<nvidia_gpu_sm_90>' %s | FileCheck %s --implicit-check-not=griddep
; RUN: %opt -S -passes='scythe-legalize<nvidia_gpu_sm_89>' %s | not grep -E 'griddep|awaits'

target triple = "nvptx64-nvidia-cuda"

@data = addrspace(1) global i32 0

; CHECK:      @plain({{.*}}) #[[AWAITS:[0-9]+]]
; CHECK-NEXT: call void asm sideeffect "griddepcontrol.wait;", "~{memory}"()
; CHECK:      attributes #[[AWAITS]] = { "scythe-awaits-earlier-kernels"
define ptx_kernel void @plain(ptr byval(i64) %header, ptr byval(i64) %object) {
  %x = load i32, ptr addrspace(1) @data
  ret void
}

define void @load_read_only() {
  %x = load i32, ptr addrspace(1) @data, !invariant.load !{}
  ret void
}

define ptx_kernel void @read_only(ptr byval(i64) %header, ptr byval(i64) %object) {
  call void @load_read_only()
  ret void
}

define ptx_kernel void @assembly(ptr byval(i64) %header, ptr byval(i64) %object) {
  %x = call i32 asm "ld.global.nc.u32 $0, [$1];", "=r,l"(ptr addrspace(1) @data)
  ret void
}

define ptx_kernel void @by_pointer(ptr byval(i64) %header, ptr addrspace(1) noalias readonly %object) {
  ret void
}
