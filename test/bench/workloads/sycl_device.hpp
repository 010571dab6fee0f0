// What a workload needs from SYCL: see device_base.

#ifndef SCYTHE_BENCH_SYCL_DEVICE_HPP
#define SCYTHE_BENCH_SYCL_DEVICE_HPP

#include "array.hpp"

#include <sycl/sycl.hpp>

namespace bench {

/// A buffer that is filled and checked as an array is.
template <class T, int Dimensions>
struct sycl_buffer : sycl::buffer<T, Dimensions> {
  template <class... Sizes>
  explicit sycl_buffer(device_base &, Sizes... sizes)
      : sycl::buffer<T, Dimensions>(sycl::range<Dimensions>(sizes...)) {}

  template <class Value>
  void fill(Value value) {
    sycl::host_accessor elements(*this, sycl::write_only, sycl::no_init);
    std::size_t index = 0;
    for (T &element : elements)
      element = value(index++);
  }

  template <class Predicate>
  void check(const char *workload, Predicate is_right) {
    sycl::host_accessor elements(*this, sycl::read_only);
    std::size_t index = 0;
    for (const T &element : elements)
      if (!is_right(index++, element))
        fail_at(workload, index - 1);
  }
};

struct sycl_device : device_base {
  template <class T, int Dimensions>
  using buffer = sycl_buffer<T, Dimensions>;

  sycl::queue queue;

  explicit sycl_device(
      const bench::options &given,
      const sycl::property_list &properties = sycl::property::queue::in_order())
      : device_base(given), queue(properties) {
    is_gpu = queue.get_device().is_gpu();
    report_device(queue.get_device().get_info<sycl::info::device::name>());
  }

  void wait() { queue.wait_and_throw(); }

  void *allocate(std::size_t bytes) const {
    void *memory = sycl::malloc_device(bytes, queue);
    if (!memory)
      fail("out of device memory");
    return memory;
  }
  void release(void *memory) const { sycl::free(memory, queue); }
  void transfer(void *to, const void *from, std::size_t bytes) {
    queue.memcpy(to, from, bytes).wait();
  }
  void clear(void *memory, std::size_t bytes) {
    queue.memset(memory, 0, bytes);
  }
};

/// Programs with buffers use the default queue, which is not in order.
struct sycl_buffer_device : sycl_device {
  explicit sycl_buffer_device(const bench::options &given)
      : sycl_device(given, {}) {}
};

} // namespace bench

#endif
