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

/// Memory in which a kernel leaves something for the host.
inline void *allocate_for_output(device_impl &dev, std::size_t bytes,
                                 const char *purpose) {
  const device_properties &facts = dev.properties;
  if (!facts.has(scythe::Aspect::usm_host_allocations))
    fail(errc::feature_not_supported, "'", facts.name,
         "' has no host USM, and so none for ", purpose,
         "; use another device");
  void *memory = dev.allocate(usm::alloc::host, bytes);
  if (!memory)
    fail(errc::memory_allocation, "cannot allocate ", bytes,
         " bytes of host memory for ", purpose, " on '", facts.name, "'");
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
