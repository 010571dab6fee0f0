// The code generator makes nothing that ptxas is known to get wrong.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %clangxx -fsycl -fsycl-targets=nvidia_gpu_sm_90 -O2 -c %s -o kernels.o
// RUN: %sycl_inspect kernels.o --extract .
// RUN: cat *.ptx > all
// RUN: FileCheck %s < all --check-prefix=BYTE
// RUN: FileCheck %s < all --check-prefix=NARROW
// RUN: FileCheck %s < all --check-prefix=LOOP
// RUN: not grep -E '^\s+((abs|neg|sub|min|max)\.[su]16|ld.param.s8\s*%%rs)' all

#include <sycl/sycl.hpp>

// BYTE:      ld.param.s8 %wide0, [{{.*}}clear_if{{.*}}_param_0];
// BYTE-NEXT: cvt.u16.u32 [[RS:%rs[0-9]+]], %wide0;
// BYTE:      setp.{{.*}}16 {{.*}}[[RS]], -28;
[[gnu::noinline]] static void clear_if(signed char byte, int *data) {
  if (byte == -28)
    *data = 0;
}

void clear(sycl::queue &queue, const signed char *bytes, int *data) {
  queue.single_task([=] { clear_if(*bytes, data); });
}

// NARROW:      .entry {{.*}}narrow
// NARROW:      neg.s32 %wide0, %wide0;
// NARROW:      abs.s32
// NARROW:      sub.s32
// NARROW:      cvt.s32.s16 %wide1, -5;
// NARROW-NEXT: max.s32 %wide0, %wide0, %wide1;
// NARROW-NEXT: cvt.u16.u32 %rs{{[0-9]+}}, %wide0;
//
// Only the code generator makes a minimum of a saturating sum.
// NARROW:      cvt.u32.u16 %wide1,
// NARROW-NEXT: min.u32
//
// Inline assembly stays as it is.
// NARROW:      mov.b16 %rs{{[0-9]+}}, 1;
// NARROW-NEXT: min.s16 %rs
void compute(sycl::queue &queue, volatile short *data) {
  queue.single_task<class narrow>([=] {
    data[0] = short(-data[0]);
    data[1] = sycl::abs(short(data[1]));
    data[2] = short(data[2] - data[3]);
    data[3] = sycl::max(short(data[3]), short(-5));
    data[4] = short(sycl::add_sat(static_cast<unsigned short>(data[4]),
                                  static_cast<unsigned short>(data[5])));
#ifdef __NVPTX__
    short least = 0;
    asm("mov.b16 %0, 1;\nmin.s16 %0, %0, %1;" : "=&h"(least) : "h"(data[5]));
    data[5] = least;
#endif
  });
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
