// An allocation that the runtime owns.

#ifndef LIBSYCL_SRC_DEVICE_MEMORY_HPP
#define LIBSYCL_SRC_DEVICE_MEMORY_HPP

#include "src/backend.hpp"
#include "src/support.hpp"

#include <cstddef>
#include <memory>

namespace sycl::detail {

struct device_deleter {
  device_impl *owner = nullptr;

  void operator()(void *pointer) const noexcept {
    owner->deallocate(usm::alloc::device, pointer);
  }
};

using device_memory = std::unique_ptr<void, device_deleter>;

inline device_memory allocate_on(device_impl &dev, std::size_t bytes,
                                 const char *purpose) {
  device_memory memory(dev.allocate(usm::alloc::device, bytes), {&dev});
  if (!memory)
    fail(errc::memory_allocation, "cannot allocate ", bytes, " bytes for ",
         purpose, " on '", dev.properties.name, "', which has ",
         dev.properties.memory_bytes, " in all");
  return memory;
}

/// A word that holds 0. Many devices have no atomics on the host's memory.
inline device_memory allocate_counter(device_impl &dev, const char *purpose) {
  const char zero = 0;
  device_memory counter = allocate_on(dev, sizeof(std::uint32_t), purpose);
  std::unique_ptr<stream> setup = dev.make_stream(/*timed=*/false);
  setup->fill(counter.get(), &zero, 1, sizeof(std::uint32_t));
  setup->synchronize();
  return counter;
}

} // namespace sycl::detail

#endif
