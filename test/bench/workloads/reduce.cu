#include "cuda_device.cuh"
#include "reduce.hpp"

#include <cub/device/device_reduce.cuh>
#include <thrust/iterator/counting_iterator.h>

namespace {

template <class T>
struct product {
  const T *x, *y;

  __host__ __device__ T operator()(int i) const { return x[i] * y[i]; }
};

struct kernels : bench::cuda_device {
  using cuda_device::cuda_device;

  /// CUB's storage, allocated once. It reports an error if this is too little.
  std::size_t storage_bytes = 1 << 20;
  bench::array<char, cuda_device> storage{*this, storage_bytes};

  template <class T>
  void dot(T *out, const T *x, const T *y, int n) {
    bench::check(cub::DeviceReduce::TransformReduce(
        storage, storage_bytes, thrust::counting_iterator<int>(0), out, n,
        cuda::std::plus<>(), product<T>{x, y}, T(0), stream));
  }
  void sum(float *out, const float *x, int n) {
    bench::check(
        cub::DeviceReduce::Sum(storage, storage_bytes, x, out, n, stream));
  }
};

} // namespace

int main(int argc, char **argv) {
  bench::run_reductions(kernels({argc, argv}));
}
