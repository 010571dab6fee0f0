// What a workload needs from SYCL. cuda_device.cuh has the same interface.

#ifndef SCYTHE_BENCH_SYCL_DEVICE_HPP
#define SCYTHE_BENCH_SYCL_DEVICE_HPP

#include "measure.hpp"

#include <sycl/sycl.hpp>

namespace bench {

struct sycl_device {
  sycl::queue queue{sycl::property::queue::in_order()};

  sycl_device() {
    report_device(queue.get_device().get_info<sycl::info::device::name>());
  }

  bool is_gpu() const { return queue.get_device().is_gpu(); }
  void wait() { queue.wait_and_throw(); }

  template <class T>
  T *allocate(std::size_t count) {
    T *memory = sycl::malloc_device<T>(count, queue);
    if (!memory)
      fail("out of device memory");
    return memory;
  }
  void release(void *memory) const { sycl::free(memory, queue); }

  template <class T>
  void transfer(T *to, const T *from, std::size_t count) {
    queue.memcpy(to, from, count * sizeof(T)).wait();
  }
};

} // namespace bench

#endif
