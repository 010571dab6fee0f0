// sycl_ext_intel_device_info. A descriptor throws errc::feature_not_supported
// unless the device has the aspect that is named after it.

#ifndef SYCL_EXT_INTEL_DEVICE_INFO_HPP
#define SYCL_EXT_INTEL_DEVICE_INFO_HPP

#include <sycl/detail/info_id.hpp>

#include <array>
#include <cstdint>
#include <string>

#define SYCL_EXT_INTEL_DEVICE_INFO 6

namespace sycl::ext::intel::info::device {

SCYTHE_DESCRIPTOR(pci_address, std::string);
SCYTHE_DESCRIPTOR(uuid, std::array<unsigned char, 16>);
SCYTHE_DESCRIPTOR(device_id, std::uint32_t);
SCYTHE_DESCRIPTOR(free_memory, std::uint64_t);
SCYTHE_DESCRIPTOR(memory_clock_rate, std::uint32_t);
SCYTHE_DESCRIPTOR(memory_bus_width, std::uint32_t);
SCYTHE_DESCRIPTOR(max_mem_bandwidth, std::uint64_t);
SCYTHE_DESCRIPTOR(gpu_eu_count, std::uint32_t);
SCYTHE_DESCRIPTOR(gpu_eu_simd_width, std::uint32_t);
SCYTHE_DESCRIPTOR(gpu_slices, std::uint32_t);
SCYTHE_DESCRIPTOR(gpu_subslices_per_slice, std::uint32_t);
SCYTHE_DESCRIPTOR(gpu_eu_count_per_subslice, std::uint32_t);
SCYTHE_DESCRIPTOR(gpu_hw_threads_per_eu, std::uint32_t);

} // namespace sycl::ext::intel::info::device

#endif
