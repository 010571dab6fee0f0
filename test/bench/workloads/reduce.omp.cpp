#include "reduce.hpp"
#include "openmp_device.hpp"

namespace {

struct kernels : bench::openmp_device {
  using openmp_device::openmp_device;

  template <class T>
  static void dot(T *out, const T *x, const T *y, std::size_t n) {
    T total = 0;
#pragma omp parallel for simd reduction(+ : total)
    for (std::size_t i = 0; i < n; ++i)
      total += x[i] * y[i];
    *out = total;
  }
  static void sum(float *out, const float *x, std::size_t n) {
    float total = 0;
#pragma omp parallel for simd reduction(+ : total)
    for (std::size_t i = 0; i < n; ++i)
      total += x[i];
    *out = total;
  }
};

} // namespace

int main(int argc, char **argv) {
  bench::run_reductions(kernels({argc, argv}));
}
