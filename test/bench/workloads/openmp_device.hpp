// What a twin needs from the host, for OpenMP: see device_base.

#ifndef SCYTHE_BENCH_OPENMP_DEVICE_HPP
#define SCYTHE_BENCH_OPENMP_DEVICE_HPP

#include "array.hpp"

#include <cstring>
#include <new>

namespace bench {

struct openmp_device : device_base {
  template <class T, int>
  using buffer = array<T, openmp_device>;

  static constexpr std::align_val_t cache_line{64};

  using device_base::device_base;

  static void wait() {}
  static void *allocate(std::size_t bytes) {
    return operator new(bytes, cache_line);
  }
  static void release(void *memory) { operator delete(memory, cache_line); }
  static void transfer(void *to, const void *from, std::size_t bytes) {
    std::memcpy(to, from, bytes);
  }
  static void clear(void *memory, std::size_t bytes) {
    std::memset(memory, 0, bytes);
  }
};

} // namespace bench

#endif
