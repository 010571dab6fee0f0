// What a twin needs from CUDA. sycl_device.hpp has the same interface.

#ifndef SCYTHE_BENCH_CUDA_DEVICE_CUH
#define SCYTHE_BENCH_CUDA_DEVICE_CUH

#include "measure.hpp"

#include <cuda_runtime.h>

namespace bench {

inline void check(cudaError_t status) {
  if (status != cudaSuccess)
    fail(std::string("CUDA: ") + cudaGetErrorString(status));
}

struct cuda_device {
  cudaDeviceProp properties{};
  cudaStream_t stream{};

  cuda_device() {
    check(cudaGetDeviceProperties(&properties, 0));
    check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    report_device(properties.name);
  }

  bool is_gpu() const { return true; }
  void wait() const {
    check(cudaGetLastError());
    check(cudaStreamSynchronize(stream));
  }

  template <class T>
  T *allocate(std::size_t count) {
    T *memory = nullptr;
    check(cudaMalloc(&memory, count * sizeof(T)));
    return memory;
  }
  void release(void *memory) const { check(cudaFree(memory)); }

  template <class T>
  void transfer(T *to, const T *from, std::size_t count) {
    check(cudaMemcpyAsync(to, from, count * sizeof(T), cudaMemcpyDefault,
                          stream));
    wait();
  }
};

} // namespace bench

#endif
