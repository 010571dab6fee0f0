#include "stream.hpp"
#include "openmp_device.hpp"

namespace {

struct kernels : bench::openmp_device {
  using openmp_device::openmp_device;

  static void copy(float *out, const float *x, std::size_t n) {
#pragma omp parallel for simd
    for (std::size_t i = 0; i < n; ++i)
      out[i] = x[i];
  }
  static void mul(float *out, float s, const float *x, std::size_t n) {
#pragma omp parallel for simd
    for (std::size_t i = 0; i < n; ++i)
      out[i] = s * x[i];
  }
  static void add(float *out, const float *x, const float *y, std::size_t n) {
#pragma omp parallel for simd
    for (std::size_t i = 0; i < n; ++i)
      out[i] = x[i] + y[i];
  }
  template <class T>
  static void triad(T *out, const T *x, T s, const T *y, std::size_t n) {
#pragma omp parallel for simd
    for (std::size_t i = 0; i < n; ++i)
      out[i] = x[i] + s * y[i];
  }
};

} // namespace

int main(int argc, char **argv) { bench::run_streams(kernels({argc, argv})); }
