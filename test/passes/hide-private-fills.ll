; A fill of a private array is hidden from a CPU's driver, unless the array can
; be unrolled away.
; RUN: %opt -passes='scythe-legalize<spir64>' -S %s | FileCheck %s
; RUN: %opt -passes='scythe-legalize<intel_gpu_pvc>' -S %s \
; RUN:   | FileCheck %s --check-prefix=GPU --implicit-check-not=get_global_offset
; GPU-COUNT-3: call void @llvm.memset

target triple = "spirv64-unknown-unknown"

; CHECK-LABEL: @partly_overwritten(
; CHECK-NOT:  memset
; CHECK:      get_global_offset
; CHECK:      store i32
; CHECK-NOT:  memset
define spir_kernel void @partly_overwritten(ptr addrspace(1) %data, i64 %index) {
  %array = alloca { i8, [7 x i32] }
  call void @llvm.memset.p0.i64(ptr %array, i8 0, i64 32, i1 false)
  store i32 5, ptr %array
  %at = getelementptr i32, ptr %array, i64 %index
  %value = load i32, ptr %at
  store i32 %value, ptr addrspace(1) %data
  ret void
}

; CHECK-LABEL: @histogram(
; CHECK-NOT:  memset
; CHECK:      get_global_offset
; CHECK-NOT:  memset
define spir_kernel void @histogram(ptr addrspace(1) %data) {
  %array = alloca [8 x i32]
  call void @llvm.memset.p0.i64(ptr %array, i8 0, i64 32, i1 false)
  %index = load i64, ptr addrspace(1) %data
  %at = getelementptr i32, ptr %array, i64 %index
  store i32 5, ptr %at
  %value = load i32, ptr %array
  store i32 %value, ptr addrspace(1) %data
  ret void
}

; CHECK-LABEL: @counted(
; CHECK-NOT:  {{alloca|get_global_offset}}
; CHECK:      ret void
define spir_kernel void @counted(ptr addrspace(1) %data) {
entry:
  %array = alloca [64 x i32]
  call void @llvm.memset.p0.i64(ptr %array, i8 0, i64 256, i1 false)
  store i32 5, ptr %array
  br label %loop
loop:
  %index = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i32, ptr %array, i64 %index
  %value = load i32, ptr %at
  store volatile i32 %value, ptr addrspace(1) %data
  %next = add i64 %index, 1
  %goes.on = icmp ult i64 %next, 64
  br i1 %goes.on, label %loop, label %done
done:
  ret void
}

; Each byte is hidden behind its own offset, however its address is found.
; CHECK-LABEL: @walked(
; CHECK:      [[OFFSET:%.*]] = phi i64 [ 1, %entry ]
; CHECK:      mul i64 {{.*}}, [[OFFSET]]
define spir_kernel void @walked(ptr addrspace(1) %data, i8 %byte, i64 %index) {
entry:
  %array = alloca [8 x i8]
  %first = getelementptr i8, ptr %array, i64 1
  %end = getelementptr i8, ptr %array, i64 %index
  br label %loop
loop:
  %at = phi ptr [ %first, %entry ], [ %next, %loop ]
  store i8 %byte, ptr %at
  %next = getelementptr i8, ptr %at, i64 1
  %goes.on = icmp ne ptr %next, %end
  br i1 %goes.on, label %loop, label %done
done:
  %value = load i8, ptr %end
  store i8 %value, ptr addrspace(1) %data
  ret void
}

; Taking an array apart makes integers of any width, which must then be widened.
; CHECK-LABEL: @taken_apart_oddly(
; CHECK-NOT:  {{128 x i8|i24|i56}}
; CHECK:      ret void
define spir_kernel void @taken_apart_oddly(ptr addrspace(1) %data, i64 %word, i1 %copies) {
entry:
  %array = alloca [128 x i8]
  call void @llvm.memset.p0.i64(ptr %array, i8 0, i64 128, i1 false)
  br i1 %copies, label %copy, label %loop
copy:
  store i64 %word, ptr %array
  br label %loop
loop:
  %index = phi i64 [ 0, %entry ], [ 0, %copy ], [ %next, %loop ]
  %byte = load volatile i8, ptr addrspace(1) %data
  %at = getelementptr i32, ptr %array, i64 %index
  store i8 %byte, ptr %at
  %next = add i64 %index, 1
  %goes.on = icmp ult i64 %next, 32
  br i1 %goes.on, label %loop, label %done
done:
  %first = load i64, ptr %array
  store i64 %first, ptr addrspace(1) %data
  ret void
}
