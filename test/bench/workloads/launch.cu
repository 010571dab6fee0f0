#include "cuda_device.cuh"
#include "launch.hpp"

namespace {

__global__ void increment_kernel(unsigned *counters) {
  ++counters[threadIdx.x];
}

struct kernels : bench::cuda_device {
  void increment(unsigned *counters, unsigned n) {
    increment_kernel<<<1, n, 0, stream>>>(counters);
  }
};

} // namespace

int main(int argc, char **argv) {
  kernels device;
  bench::run_launch(device, bench::is_quick(argc, argv));
}
