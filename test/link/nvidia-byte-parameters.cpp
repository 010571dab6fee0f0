// No signed byte is loaded from a parameter into 16 bits. ptxas gets that
// wrong.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %clangxx -fsycl -fsycl-targets=nvidia_gpu_sm_90 -O2 -c %s -o kernels.o
// RUN: %sycl_inspect kernels.o --extract .
// RUN: cat *.ptx | FileCheck %s --implicit-check-not='ld.param.s8 %rs'

#include <sycl/sycl.hpp>

// CHECK:      ld.param.b8 [[BYTE:%rs[0-9]+]], [{{.*}}clear_if{{.*}}_param_0];
// CHECK-NEXT: cvt.s16.s8 [[BYTE]], [[BYTE]];
// CHECK-NEXT: setp.{{.*}}16 {{.*}}[[BYTE]], -28;
[[gnu::noinline]] static void clear_if(signed char byte, int *data) {
  if (byte == -28)
    *data = 0;
}

void clear(sycl::queue &queue, const signed char *bytes, int *data) {
  queue.single_task([=] { clear_if(*bytes, data); });
}
