#include "cuda_device.cuh"
#include "launch.hpp"

namespace {

__global__ void increment_kernel(unsigned *counters) {
  ++counters[threadIdx.x];
}

__global__ void add_product_kernel(unsigned *out, const unsigned *x,
                                   const unsigned *y) {
  out[threadIdx.x] += x[threadIdx.x] * y[threadIdx.x];
}

struct kernels : bench::cuda_device {
  using cuda_device::cuda_device;

  void increment(unsigned *counters) {
    increment_kernel<<<1, bench::launch_items, 0, stream>>>(counters);
  }
  void add_product(unsigned *out, const unsigned *x, const unsigned *y) {
    add_product_kernel<<<1, bench::launch_items, 0, stream>>>(out, x, y);
  }
};

} // namespace

int main(int argc, char **argv) {
  bench::run_launches(kernels({argc, argv}));
  bench::run_accessor_launches(kernels({argc, argv}));
}
