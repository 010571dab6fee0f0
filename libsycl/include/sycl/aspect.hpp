// The optional features of a device.

#ifndef SYCL_ASPECT_HPP
#define SYCL_ASPECT_HPP

// Programs store the positions. libsycl checks them against the device table.
#define SCYTHE_ASPECTS(X)                                                      \
  X(cpu)                                                                       \
  X(gpu)                                                                       \
  X(accelerator)                                                               \
  X(custom)                                                                    \
  X(emulated)                                                                  \
  X(host_debuggable)                                                           \
  X(fp16)                                                                      \
  X(fp64)                                                                      \
  X(atomic64)                                                                  \
  X(image)                                                                     \
  X(online_compiler)                                                           \
  X(online_linker)                                                             \
  X(queue_profiling)                                                           \
  X(usm_device_allocations)                                                    \
  X(usm_host_allocations)                                                      \
  X(usm_atomic_host_allocations)                                               \
  X(usm_shared_allocations)                                                    \
  X(usm_atomic_shared_allocations)                                             \
  X(usm_system_allocations)                                                    \
  X(ext_intel_pci_address)                                                     \
  X(ext_intel_device_info_uuid)                                                \
  X(ext_intel_device_id)                                                       \
  X(ext_intel_free_memory)                                                     \
  X(ext_intel_memory_clock_rate)                                               \
  X(ext_intel_memory_bus_width)                                                \
  X(ext_intel_max_mem_bandwidth)                                               \
  X(ext_intel_gpu_eu_count)                                                    \
  X(ext_intel_gpu_eu_simd_width)                                               \
  X(ext_intel_gpu_slices)                                                      \
  X(ext_intel_gpu_subslices_per_slice)                                         \
  X(ext_intel_gpu_eu_count_per_subslice)                                       \
  X(ext_intel_gpu_hw_threads_per_eu)

namespace sycl {

enum class aspect : int {
#define SCYTHE_ENUMERATOR(name) name,
  SCYTHE_ASPECTS(SCYTHE_ENUMERATOR)
#undef SCYTHE_ENUMERATOR
};

} // namespace sycl

#endif
