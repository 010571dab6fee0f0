#include "src/device_info.hpp"

#include "src/support.hpp"

#include <algorithm>
#include <climits>
#include <utility>

namespace sycl::detail {

using scythe::Aspect;

/// The descriptors of sycl_ext_intel_device_info, which a device may lack.
constexpr std::pair<info_id, Aspect> optional_descriptors[] = {
    {info_id::pci_address, Aspect::ext_intel_pci_address},
    {info_id::uuid, Aspect::ext_intel_device_info_uuid},
    {info_id::device_id, Aspect::ext_intel_device_id},
    {info_id::free_memory, Aspect::ext_intel_free_memory},
    {info_id::memory_clock_rate, Aspect::ext_intel_memory_clock_rate},
    {info_id::memory_bus_width, Aspect::ext_intel_memory_bus_width},
    {info_id::max_mem_bandwidth, Aspect::ext_intel_max_mem_bandwidth},
    {info_id::gpu_eu_count, Aspect::ext_intel_gpu_eu_count},
    {info_id::gpu_eu_simd_width, Aspect::ext_intel_gpu_eu_simd_width},
    {info_id::gpu_slices, Aspect::ext_intel_gpu_slices},
    {info_id::gpu_subslices_per_slice,
     Aspect::ext_intel_gpu_subslices_per_slice},
    {info_id::gpu_eu_count_per_subslice,
     Aspect::ext_intel_gpu_eu_count_per_subslice},
    {info_id::gpu_hw_threads_per_eu, Aspect::ext_intel_gpu_hw_threads_per_eu},
};

void device_properties::report(info_id id, answer value) {
  answers[id] = std::move(value);
  for (auto [descriptor, needed] : optional_descriptors)
    if (descriptor == id)
      set(needed, true);
}

[[noreturn]] static void refuse(const device_impl &dev, info_id id) {
  const std::string &name = dev.properties.name;
  for (auto [descriptor, needed] : optional_descriptors)
    if (descriptor == id)
      fail(errc::feature_not_supported, "'", name, "' lacks aspect::",
           scythe::AspectNames[static_cast<unsigned>(needed)],
           "; check with has() first");
  switch (id) {
  case info_id::execution_capabilities:
  case info_id::preferred_interop_user_sync:
  case info_id::profile:
    fail(errc::invalid, "'", name,
         "' is not an OpenCL device, and only those have this descriptor");
  case info_id::parent_device:
    fail(errc::invalid, "'", name,
         "' is not a sub-device, so it has no parent");
  default:
    fail(errc::invalid,
         "this libsycl does not know the device descriptor; the program "
         "was built for a later release");
  }
}

/// Null unless the back end has an answer of its own.
template <class T>
static const T *reported(const device_impl &dev, info_id id) {
  auto found = dev.properties.answers.find(id);
  return found == dev.properties.answers.end() ? nullptr
                                               : std::get_if<T>(&found->second);
}

static std::vector<std::size_t> set_bits(std::uint64_t mask) {
  std::vector<std::size_t> positions;
  for (std::size_t bit = 0; bit < 64; ++bit)
    if ((mask >> bit & 1) != 0)
      positions.push_back(bit);
  return positions;
}

static std::vector<std::size_t> reported_sub_group_sizes(std::uint64_t mask) {
  // Programs take the smallest size for the hardware's width, which 1 is not.
  std::vector<std::size_t> sizes = set_bits(mask > 1 ? mask & ~1ULL : mask);
  for (std::size_t &size : sizes)
    size = std::size_t{1} << size;
  return sizes;
}

/// Of the element of a vector width's descriptor, or 0 for any other.
static unsigned element_bytes(info_id id) {
  // From char to half: once for the preferred width, and once for the native.
  constexpr unsigned sizes[] = {1, 2, 4, sizeof(long), 8, 4, 8, 2};
  unsigned index = static_cast<unsigned>(id) -
                   static_cast<unsigned>(info_id::preferred_vector_width_char);
  return index < 2 * std::size(sizes) ? sizes[index % std::size(sizes)] : 0;
}

static bool lacks_type_of(const device_properties &facts, info_id id) {
  switch (id) {
  case info_id::preferred_vector_width_half:
  case info_id::native_vector_width_half:
  case info_id::half_fp_config:
    return !facts.has(Aspect::fp16);
  case info_id::preferred_vector_width_double:
  case info_id::native_vector_width_double:
  case info_id::double_fp_config:
    return !facts.has(Aspect::fp64);
  default:
    return false;
  }
}

std::uint64_t number_about(device_impl &dev, info_id id) {
  const device_properties &facts = dev.properties;
  if (lacks_type_of(facts, id))
    return 0;
  if (const auto *number = reported<std::uint64_t>(dev, id))
    return *number;
  if (unsigned bytes = element_bytes(id))
    return divide_up(facts.vector_bytes, bytes);

  switch (id) {
  case info_id::device_type:
    return static_cast<std::uint64_t>(facts.type);
  case info_id::vendor_id:
    return facts.vendor_id;
  case info_id::max_compute_units:
    return facts.compute_units;
  case info_id::max_clock_frequency:
    return facts.clock_mhz;
  case info_id::max_work_item_dimensions:
    return format::NumAxes;
  case info_id::max_work_group_size:
    return facts.max_group_size;
  case info_id::max_num_sub_groups:
    return divide_up(facts.max_group_size,
                     reported_sub_group_sizes(facts.sub_group_sizes).front());
  case info_id::address_bits:
    return sizeof(void *) * CHAR_BIT;
  case info_id::max_mem_alloc_size:
    return facts.max_allocation_bytes;
  case info_id::mem_base_addr_align:
    return allocation_alignment * CHAR_BIT;
  case info_id::global_mem_size:
    return facts.memory_bytes;
  case info_id::global_mem_cache_size:
    return facts.cache_bytes;
  case info_id::global_mem_cache_line_size:
    return facts.cache_line_bytes;
  case info_id::local_mem_type:
    return static_cast<std::uint64_t>(facts.has_dedicated_local_memory
                                          ? info::local_mem_type::local
                                          : info::local_mem_type::global);
  case info_id::local_mem_size:
    return facts.local_memory_bytes;
  case info_id::error_correction_support:
    return facts.has_error_correction;
  case info_id::is_available:
  case info_id::is_endian_little:
    return true;
  case info_id::architecture:
    return facts.architecture != category_of(facts.architecture)
               ? facts.architecture
               : 0;
  case info_id::global_mem_cache_type:
    return static_cast<std::uint64_t>(
        facts.cache_bytes != 0 ? info::global_mem_cache_type::read_write
                               : info::global_mem_cache_type::none);
  case info_id::host_unified_memory:
    return facts.runs_on_host;
  case info_id::is_compiler_available:
    return facts.has(Aspect::online_compiler);
  case info_id::is_linker_available:
    return facts.has(Aspect::online_linker);
  case info_id::queue_profiling:
    return facts.has(Aspect::queue_profiling);
  case info_id::free_memory:
    if (!facts.has(Aspect::ext_intel_free_memory))
      refuse(dev, id);
    return dev.free_bytes();
  // Captures and constant accessors go to global memory where they must.
  case info_id::max_parameter_size:
  case info_id::max_constant_buffer_size:
    return facts.max_allocation_bytes;
  case info_id::max_constant_args:
    return INT32_MAX;
  // There are no images and no sub-devices.
  case info_id::image_support:
  case info_id::max_read_image_args:
  case info_id::max_write_image_args:
  case info_id::image2d_max_width:
  case info_id::image2d_max_height:
  case info_id::image3d_max_width:
  case info_id::image3d_max_height:
  case info_id::image3d_max_depth:
  case info_id::image_max_buffer_size:
  case info_id::max_samplers:
  case info_id::partition_max_sub_devices:
  case info_id::partition_type_property:
  case info_id::partition_type_affinity_domain:
    return 0;
  case info_id::reference_count:
    return 1;
  default:
    refuse(dev, id);
  }
}

const std::string &text_about(const device_impl &dev, info_id id) {
  if (const auto *text = reported<std::string>(dev, id))
    return *text;
  switch (id) {
  case info_id::name:
    return dev.properties.name;
  case info_id::vendor:
    return dev.properties.vendor;
  case info_id::version:
  case info_id::backend_version:
    return dev.properties.version;
  case info_id::driver_version:
    return dev.properties.driver_version;
  default:
    refuse(dev, id);
  }
}

std::vector<std::size_t> list_about(const device_impl &dev, info_id id) {
  const device_properties &facts = dev.properties;
  if (lacks_type_of(facts, id))
    return {};
  if (const auto *list = reported<std::vector<std::size_t>>(dev, id))
    return *list;
  switch (id) {
  case info_id::aspects:
    return set_bits(facts.aspects);
  case info_id::sub_group_sizes:
    return reported_sub_group_sizes(facts.sub_group_sizes);
  case info_id::max_work_item_sizes:
    return {facts.max_group_shape.begin(), facts.max_group_shape.end()};
  case info_id::half_fp_config:
  case info_id::double_fp_config:
    return enumerators(info::fp_config::denorm, info::fp_config::fma);
  case info_id::single_fp_config:
    return enumerators(info::fp_config::denorm,
                       info::fp_config::correctly_rounded_divide_sqrt);
  case info_id::atomic_memory_order_capabilities:
  case info_id::atomic_fence_order_capabilities:
    return enumerators(memory_order::relaxed, memory_order::seq_cst);
  case info_id::atomic_memory_scope_capabilities:
    return enumerators(memory_scope::sub_group, memory_scope::system);
  case info_id::atomic_fence_scope_capabilities:
    return enumerators(memory_scope::work_item, memory_scope::system);
  case info_id::partition_properties:
  case info_id::partition_affinity_domains:
    return {};
  default:
    refuse(dev, id);
  }
}

} // namespace sycl::detail
