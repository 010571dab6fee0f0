#include "backends/gpu/gpu_device.hpp"

#include "backends/gpu/gpu_program.hpp"
#include "backends/gpu/gpu_stream.hpp"
#include "src/support.hpp"

namespace sycl::detail::gpu {

void gpu_device::fail_to(const char *action, result outcome) const {
  fail(outcome == out_of_memory ? errc::memory_allocation : errc::runtime,
       "cannot ", action, " on '", properties.name, "': ", describe(outcome));
}

void *gpu_device::allocate(usm::alloc kind, std::size_t bytes) {
  if (kind == usm::alloc::device && bytes > properties.memory_bytes)
    return nullptr;
  check(make_current(), "create a context");
  void *pointer = nullptr;
  result outcome =
      kind == usm::alloc::device ? api.allocate_device(&pointer, bytes)
      : kind == usm::alloc::host
          ? api.allocate_host(&pointer, bytes, host_portable | host_mapped)
          : api.allocate_managed(&pointer, bytes, attach_global);
  if (outcome == out_of_memory)
    return nullptr;
  check(outcome, kind == usm::alloc::shared
                     ? "allocate managed memory (SCYTHE_SHARED_USM=host does "
                       "without it)"
                     : "allocate memory");
  return pointer;
}

void gpu_device::deallocate(usm::alloc kind, void *pointer) noexcept {
  // This fails only after an error that a wait reports, or at exit.
  call(kind == usm::alloc::host ? &module_api::free_host
                                : &module_api::free_device,
       pointer);
}

std::unique_ptr<stream> gpu_device::make_stream(bool) {
  return std::make_unique<gpu_stream>(*this);
}

std::unique_ptr<program> gpu_device::load(const device_image &image) {
  return std::make_unique<gpu_program>(*this, image);
}

} // namespace sycl::detail::gpu
