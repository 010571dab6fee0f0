// The optional features of a device.

#ifndef SYCL_ASPECT_HPP
#define SYCL_ASPECT_HPP

namespace sycl {

/// Programs store the values. libsycl checks them against the device table.
enum class aspect : int {
  cpu,
  gpu,
  accelerator,
  custom,
  emulated,
  host_debuggable,
  fp16,
  fp64,
  atomic64,
  image,
  online_compiler,
  online_linker,
  queue_profiling,
  usm_device_allocations,
  usm_host_allocations,
  usm_atomic_host_allocations,
  usm_shared_allocations,
  usm_atomic_shared_allocations,
  usm_system_allocations,
};

} // namespace sycl

#endif
