#include "src/discovery.hpp"
#include "src/support.hpp"

#include <sycl/device.hpp>
#include <sycl/ext/oneapi/experimental/device_architecture.hpp>

#include <climits>

namespace sycl {

using detail::impl_access;
using detail::info_id;

#define SCYTHE_ASPECT(name, value)                                             \
  static_assert(static_cast<int>(aspect::name) == (value),                     \
                "sycl::aspect must match the device table");
#include "scythe/Target/DeviceConfigFile.inc"

static_assert(static_cast<std::uint64_t>(detail::architecture::x86_64) ==
              scythe::findDeviceByName("native_cpu")->Architecture);

[[noreturn]] static void fail_unknown_descriptor() {
  detail::fail(errc::invalid,
               "this libsycl does not know the device descriptor; the program "
               "was built for a later release");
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

backend device::get_backend() const noexcept { return impl_->platform->id; }

platform device::get_platform() const {
  return impl_access::make<platform>(impl_->platform);
}

bool device::has(aspect wanted) const {
  return impl_->properties.has(static_cast<scythe::Aspect>(wanted));
}

bool device::ext_oneapi_architecture_is(detail::architecture arch) const {
  return static_cast<std::uint64_t>(arch) ==
         query_number(info_id::architecture);
}

bool device::ext_oneapi_architecture_is(detail::arch_category category) const {
  return category == detail::category_of(static_cast<detail::architecture>(
                         impl_->properties.architecture));
}

void device::list_devices(info::device_type type,
                          detail::list_sink<device> devices) {
  if (type == info::device_type::automatic &&
      !detail::visible_devices().empty())
    return devices.append(device());
  for (detail::device_impl *dev : detail::visible_devices())
    if (type == info::device_type::all || type == dev->properties.type)
      devices.append(device(dev));
}

const char *device::query_text(info_id id) const {
  const detail::device_properties &facts = impl_->properties;
  switch (id) {
  case info_id::name:
    return facts.name.c_str();
  case info_id::vendor:
    return facts.vendor.c_str();
  case info_id::version:
    return facts.version.c_str();
  case info_id::driver_version:
    return facts.driver_version.c_str();
  default:
    fail_unknown_descriptor();
  }
}

std::uint64_t device::query_number(info_id id) const {
  const detail::device_properties &facts = impl_->properties;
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
    return scythe::format::NumAxes;
  case info_id::max_work_group_size:
    return facts.max_group_size;
  case info_id::max_num_sub_groups:
    return detail::divide_up(
        facts.max_group_size,
        reported_sub_group_sizes(facts.sub_group_sizes).front());
  case info_id::address_bits:
    return sizeof(void *) * CHAR_BIT;
  case info_id::max_mem_alloc_size:
    return facts.max_allocation_bytes;
  case info_id::mem_base_addr_align:
    return detail::allocation_alignment * CHAR_BIT;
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
    return true;
  case info_id::partition_max_sub_devices:
    return 0;
  case info_id::architecture:
    return (facts.architecture & UINT32_MAX) != 0 ? facts.architecture : 0;
  default:
    fail_unknown_descriptor();
  }
}

static std::vector<std::size_t> listed(const detail::device_properties &facts,
                                       info_id id) {
  switch (id) {
  case info_id::aspects:
    return set_bits(facts.aspects);
  case info_id::sub_group_sizes:
    return reported_sub_group_sizes(facts.sub_group_sizes);
  case info_id::max_work_item_sizes:
    return {facts.max_group_shape.begin(), facts.max_group_shape.end()};
  default:
    fail_unknown_descriptor();
  }
}

void device::query_list(info_id id,
                        detail::list_sink<std::size_t> values) const {
  for (std::size_t value : listed(impl_->properties, id))
    values.append(value);
}

} // namespace sycl
