// What a twin needs from CUDA: see device_base.

#ifndef SCYTHE_BENCH_CUDA_DEVICE_CUH
#define SCYTHE_BENCH_CUDA_DEVICE_CUH

#include "array.hpp"

#include <cuda_runtime.h>

namespace bench {

inline void check(cudaError_t status) {
  if (status != cudaSuccess)
    fail(std::string("CUDA: ") + cudaGetErrorString(status));
}

__device__ inline int global_x() {
  return blockIdx.x * blockDim.x + threadIdx.x;
}
__device__ inline int global_y() {
  return blockIdx.y * blockDim.y + threadIdx.y;
}
__device__ inline int global_z() {
  return blockIdx.z * blockDim.z + threadIdx.z;
}

/// The shapes that are tried, by the number of dimensions.
constexpr int block_shape_count = 5;
constexpr uint3 block_shapes[3][block_shape_count] = {
    {{64, 1, 1}, {128, 1, 1}, {256, 1, 1}, {512, 1, 1}, {1024, 1, 1}},
    {{32, 8, 1}, {64, 4, 1}, {128, 2, 1}, {256, 1, 1}, {128, 4, 1}},
    {{32, 4, 2}, {64, 2, 2}, {64, 4, 1}, {128, 2, 1}, {256, 1, 1}}};

struct cuda_device : device_base {
  template <class T, int>
  using buffer = array<T, cuda_device>;

  cudaStream_t stream{};

  explicit cuda_device(const bench::options &given) : device_base(given) {
    is_gpu = true;
    shape_count = block_shape_count;
    check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  }

  /// Runs at least `threads`, where the SYCL kernel leaves the shape open.
  template <class Kernel, class... Arguments>
  void launch(Kernel kernel, dim3 threads, Arguments... arguments) const {
    dim3 block = block_shapes[(threads.y > 1) + (threads.z > 1)][shape];
    dim3 grid((threads.x + block.x - 1) / block.x,
              (threads.y + block.y - 1) / block.y,
              (threads.z + block.z - 1) / block.z);
    kernel<<<grid, block, 0, stream>>>(arguments...);
  }

  void wait() const {
    check(cudaGetLastError());
    check(cudaStreamSynchronize(stream));
  }

  static void *allocate(std::size_t bytes) {
    void *memory = nullptr;
    check(cudaMalloc(&memory, bytes));
    return memory;
  }
  static void release(void *memory) { check(cudaFree(memory)); }
  void transfer(void *to, const void *from, std::size_t bytes) const {
    check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream));
    wait();
  }
  void clear(void *memory, std::size_t bytes) const {
    check(cudaMemsetAsync(memory, 0, bytes, stream));
  }
};

} // namespace bench

#endif
