// A reduction over a long span reaches its workspace with global instructions,
// and adds with the hardware's own where the GPU has them. One over a short
// span stays in registers.
//
// REQUIRES: rocm-device-libs
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %{sycl} %s --offload-arch=gfx90a,gfx1100
// DEFINE: %{check} = FileCheck %s --implicit-check-not='{{flat_|scratch_|buffer_(load|store)}}' --check-prefixes
// RUN: %{disassemble} sycl-amd_gpu_gfx90a-0.hsaco | %{check}=CHECK,GFX90A
// RUN: %{disassemble} sycl-amd_gpu_gfx1100-0.hsaco | %{check}=CHECK,GFX1100

#include <sycl/sycl.hpp>

#include <cstddef>

template <class T, std::size_t Bins>
class histogram;

template <class T, std::size_t Bins = 64>
void count(sycl::queue &queue, const int *values, std::size_t n, T *bins) {
  queue.parallel_for<histogram<T, Bins>>(
      sycl::range<1>(n),
      sycl::reduction(sycl::span<T, Bins>(bins, Bins), sycl::plus<T>()),
      [=](sycl::id<1> i, auto &totals) { totals[values[i]] += 1; });
}

// CHECK-LABEL: histogram<double, 64
// GFX90A:      global_atomic_add_f64
// GFX1100:     global_atomic_cmpswap_b64
template void count(sycl::queue &, const int *, std::size_t, double *);

// That of gfx90a would flush denormals.
// CHECK-LABEL: histogram<float, 64
// GFX90A:      global_atomic_cmpswap
// GFX1100:     global_atomic_add_f32
template void count(sycl::queue &, const int *, std::size_t, float *);

// CHECK-LABEL: histogram<double, 4
template void count<double, 4>(sycl::queue &, const int *, std::size_t,
                               double *);
