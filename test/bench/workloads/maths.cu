#include "cuda_device.cuh"
#include "maths.hpp"

namespace {

struct maths : bench::standard_maths {
  static __device__ float rsqrt(float x) { return rsqrtf(x); }
};

__global__ void nbody_kernel(bench::body *out, const bench::body *bodies,
                             int n) {
  if (int i = bench::global_x(); i < n)
    out[i] = bench::acceleration<maths>(bodies, i, n);
}

__global__ void black_scholes_kernel(bench::option_book book, int n) {
  if (int i = bench::global_x(); i < n)
    book.price<maths>(i);
}

struct kernels : bench::cuda_device {
  using cuda_device::cuda_device;

  void nbody(bench::body *out, const bench::body *bodies, int n) {
    launch(nbody_kernel, n, out, bodies, n);
  }
  void black_scholes(bench::option_book book, int n) {
    launch(black_scholes_kernel, n, book, n);
  }
};

} // namespace

int main(int argc, char **argv) { bench::run_maths(kernels({argc, argv})); }
