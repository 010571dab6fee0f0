#include "cuda_device.cuh"
#include "stream.hpp"

namespace {

constexpr unsigned block = 256;
constexpr unsigned warp = 32;

__device__ std::size_t global_id() {
  return std::size_t{blockIdx.x} * block + threadIdx.x;
}

// The arrays hold a whole number of blocks.
__global__ void copy_kernel(double *out, const double *x) {
  out[global_id()] = x[global_id()];
}
__global__ void mul_kernel(double *out, double s, const double *x) {
  out[global_id()] = s * x[global_id()];
}
__global__ void add_kernel(double *out, const double *x, const double *y) {
  out[global_id()] = x[global_id()] + y[global_id()];
}
__global__ void triad_kernel(double *out, const double *x, double s,
                             const double *y) {
  out[global_id()] = x[global_id()] + s * y[global_id()];
}

__global__ void dot_kernel(double *out, const double *x, const double *y,
                           std::size_t n) {
  double sum = 0;
  for (std::size_t i = global_id(); i < n; i += std::size_t{gridDim.x} * block)
    sum += x[i] * y[i];
  for (unsigned distance = warp / 2; distance > 0; distance /= 2)
    sum += __shfl_down_sync(~0U, sum, distance);

  __shared__ double warp_sums[block / warp];
  if (threadIdx.x % warp == 0)
    warp_sums[threadIdx.x / warp] = sum;
  __syncthreads();
  if (threadIdx.x == 0) {
    for (unsigned i = 1; i < block / warp; ++i)
      sum += warp_sums[i];
    atomicAdd(out, sum);
  }
}

struct kernels : bench::cuda_device {
  void copy(double *out, const double *x, std::size_t n) {
    copy_kernel<<<n / block, block, 0, stream>>>(out, x);
  }
  void mul(double *out, double s, const double *x, std::size_t n) {
    mul_kernel<<<n / block, block, 0, stream>>>(out, s, x);
  }
  void add(double *out, const double *x, const double *y, std::size_t n) {
    add_kernel<<<n / block, block, 0, stream>>>(out, x, y);
  }
  void triad(double *out, const double *x, double s, const double *y,
             std::size_t n) {
    triad_kernel<<<n / block, block, 0, stream>>>(out, x, s, y);
  }
  void dot(double *out, const double *x, const double *y, std::size_t n) {
    // As many blocks as the GPU holds at once.
    unsigned blocks = properties.multiProcessorCount *
                      (properties.maxThreadsPerMultiProcessor / block);
    bench::check(cudaMemsetAsync(out, 0, sizeof(double), stream));
    dot_kernel<<<blocks, block, 0, stream>>>(out, x, y, n);
  }
};

} // namespace

int main(int argc, char **argv) {
  kernels device;
  bench::run_stream(device, bench::is_quick(argc, argv));
}
