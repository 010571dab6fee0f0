#include "stencil.hpp"
#include "openmp_device.hpp"

namespace {

struct kernels : bench::openmp_device {
  using openmp_device::openmp_device;

  static void stencil_2d(float *out, const float *in, std::size_t n) {
#pragma omp parallel for
    for (std::size_t y = 1; y < n - 1; ++y)
#pragma omp simd
      for (std::size_t x = 1; x < n - 1; ++x)
        out[y * n + x] = bench::five_point(in, y * n + x, n);
  }
  static void stencil_3d(float *out, const float *in, std::size_t n) {
#pragma omp parallel for
    for (std::size_t z = 1; z < n - 1; ++z)
      for (std::size_t y = 1; y < n - 1; ++y)
#pragma omp simd
        for (std::size_t x = 1; x < n - 1; ++x) {
          std::size_t i = (z * n + y) * n + x;
          out[i] = bench::seven_point(in, i, n);
        }
  }
};

} // namespace

int main(int argc, char **argv) { bench::run_stencils(kernels({argc, argv})); }
