// The code generator makes nothing that ptxas is known to get wrong.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %clangxx -fsycl -fsycl-targets=nvidia_gpu_sm_90 -O2 -c %s -o kernels.o
// RUN: %sycl_inspect kernels.o --extract .
// RUN: cat *.ptx > all
// RUN: FileCheck %s < all --check-prefix=BYTE \
// RUN:   --implicit-check-not='ld.param.s8 %rs'
// RUN: FileCheck %s < all --check-prefix=LOOP

#include <sycl/sycl.hpp>

// BYTE:      ld.param.b8 [[RS:%rs[0-9]+]], [{{.*}}clear_if{{.*}}_param_0];
// BYTE-NEXT: cvt.s16.s8 [[RS]], [[RS]];
// BYTE-NEXT: setp.{{.*}}16 {{.*}}[[RS]], -28;
[[gnu::noinline]] static void clear_if(signed char byte, int *data) {
  if (byte == -28)
    *data = 0;
}

void clear(sycl::queue &queue, const signed char *bytes, int *data) {
  queue.single_task([=] { clear_if(*bytes, data); });
}

// Both ways in and the way round set one flag, for one branch. A copy of that
// branch before the loop would give it two entries again.
// LOOP:         .entry {{.*}}two_entries
// LOOP:         mov.pred [[FLAG:%p[0-9]+]],
// LOOP-COUNT-2: mov.pred [[FLAG]],
// LOOP:         @[[FLAG]] bra
void alternate(sycl::queue &queue, volatile int *data, int rounds) {
  queue.parallel_for<class two_entries>(sycl::nd_range<1>(64, 32),
                                        [=](sycl::nd_item<1> item) {
                                          int left = rounds;
                                          if (item.get_local_id(0) == 7)
                                            goto middle;
                                        top:
                                          data[0] = 1;
                                          if (--left == 0)
                                            return;
                                        middle:
                                          data[1] = 2;
                                          goto top;
                                        });
}
