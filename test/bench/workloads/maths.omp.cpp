#include "maths.hpp"
#include "openmp_device.hpp"

namespace {

struct kernels : bench::openmp_device {
  using openmp_device::openmp_device;

  static void nbody(bench::body *out, const bench::body *bodies,
                    std::size_t n) {
#pragma omp parallel for simd
    for (std::size_t i = 0; i < n; ++i)
      out[i] = bench::acceleration<bench::standard_maths>(bodies, i, n);
  }
  static void black_scholes(bench::option_book book, std::size_t n) {
#pragma omp parallel for simd
    for (std::size_t i = 0; i < n; ++i)
      book.price<bench::standard_maths>(i);
  }
};

} // namespace

int main(int argc, char **argv) { bench::run_maths(kernels({argc, argv})); }
