// The descriptors that get_info() takes.

#ifndef SYCL_INFO_HPP
#define SYCL_INFO_HPP

#include <sycl/aspect.hpp>
#include <sycl/range.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace sycl {

class context;
class device;
class platform;

namespace detail {

/// What libsycl is asked. Programs store the values: add to the end only.
enum class info_id : int {
  name,
  vendor,
  version,
  driver_version,
  device_type,
  vendor_id,
  aspects,
  max_compute_units,
  max_clock_frequency,
  max_work_item_dimensions,
  max_work_item_sizes,
  max_work_group_size,
  max_num_sub_groups,
  sub_group_sizes,
  address_bits,
  max_mem_alloc_size,
  mem_base_addr_align,
  global_mem_size,
  global_mem_cache_size,
  global_mem_cache_line_size,
  local_mem_type,
  local_mem_size,
  error_correction_support,
  is_available,
  partition_max_sub_devices,
  architecture,
  function_name,
  attributes,
  num_args,
  work_group_size,
  compile_work_group_size,
  preferred_work_group_size_multiple,
  private_mem_size,
  compile_num_sub_groups,
  max_sub_group_size,
  compile_sub_group_size,
};

template <class Result>
struct descriptor {
  using return_type = Result;
};

template <class Result, info_id Id>
struct library_descriptor : descriptor<Result> {
  static constexpr info_id id = Id;
};

} // namespace detail

namespace info {

enum class device_type : int {
  cpu,
  gpu,
  accelerator,
  custom,
  automatic,
  host,
  all,
};

enum class local_mem_type : int { none, local, global };

enum class event_command_status : int { submitted, running, complete };

#define SCYTHE_DESCRIPTOR(name, ...)                                           \
  struct name                                                                  \
      : detail::library_descriptor<__VA_ARGS__, detail::info_id::name> {}

namespace platform {
SCYTHE_DESCRIPTOR(name, std::string);
SCYTHE_DESCRIPTOR(vendor, std::string);
SCYTHE_DESCRIPTOR(version, std::string);
} // namespace platform

namespace device {
SCYTHE_DESCRIPTOR(name, std::string);
SCYTHE_DESCRIPTOR(vendor, std::string);
SCYTHE_DESCRIPTOR(version, std::string);
SCYTHE_DESCRIPTOR(driver_version, std::string);
SCYTHE_DESCRIPTOR(device_type, info::device_type);
SCYTHE_DESCRIPTOR(vendor_id, std::uint32_t);
SCYTHE_DESCRIPTOR(aspects, std::vector<aspect>);
SCYTHE_DESCRIPTOR(max_compute_units, std::uint32_t);
SCYTHE_DESCRIPTOR(max_clock_frequency, std::uint32_t);
SCYTHE_DESCRIPTOR(max_work_item_dimensions, std::uint32_t);
template <int Dimensions = 3>
SCYTHE_DESCRIPTOR(max_work_item_sizes, range<Dimensions>);
SCYTHE_DESCRIPTOR(max_work_group_size, std::size_t);
SCYTHE_DESCRIPTOR(max_num_sub_groups, std::uint32_t);
SCYTHE_DESCRIPTOR(sub_group_sizes, std::vector<std::size_t>);
SCYTHE_DESCRIPTOR(address_bits, std::uint32_t);
SCYTHE_DESCRIPTOR(max_mem_alloc_size, std::uint64_t);
SCYTHE_DESCRIPTOR(mem_base_addr_align, std::uint32_t);
SCYTHE_DESCRIPTOR(global_mem_size, std::uint64_t);
SCYTHE_DESCRIPTOR(global_mem_cache_size, std::uint64_t);
SCYTHE_DESCRIPTOR(global_mem_cache_line_size, std::uint32_t);
SCYTHE_DESCRIPTOR(local_mem_type, info::local_mem_type);
SCYTHE_DESCRIPTOR(local_mem_size, std::uint64_t);
SCYTHE_DESCRIPTOR(error_correction_support, bool);
SCYTHE_DESCRIPTOR(is_available, bool);
SCYTHE_DESCRIPTOR(partition_max_sub_devices, std::uint32_t);
struct platform : detail::descriptor<sycl::platform> {};
} // namespace device

namespace kernel {
SCYTHE_DESCRIPTOR(function_name, std::string);
SCYTHE_DESCRIPTOR(attributes, std::string);
SCYTHE_DESCRIPTOR(num_args, std::uint32_t);
} // namespace kernel

namespace kernel_device_specific {
SCYTHE_DESCRIPTOR(work_group_size, std::size_t);
SCYTHE_DESCRIPTOR(compile_work_group_size, range<3>);
SCYTHE_DESCRIPTOR(preferred_work_group_size_multiple, std::size_t);
SCYTHE_DESCRIPTOR(private_mem_size, std::size_t);
SCYTHE_DESCRIPTOR(max_num_sub_groups, std::uint32_t);
SCYTHE_DESCRIPTOR(compile_num_sub_groups, std::uint32_t);
SCYTHE_DESCRIPTOR(max_sub_group_size, std::uint32_t);
SCYTHE_DESCRIPTOR(compile_sub_group_size, std::uint32_t);
} // namespace kernel_device_specific

#undef SCYTHE_DESCRIPTOR

namespace context {
struct platform : detail::descriptor<sycl::platform> {};
struct devices : detail::descriptor<std::vector<sycl::device>> {};
} // namespace context

namespace queue {
struct context : detail::descriptor<sycl::context> {};
struct device : detail::descriptor<sycl::device> {};
} // namespace queue

namespace event {
struct command_execution_status : detail::descriptor<event_command_status> {};
} // namespace event

namespace event_profiling {
struct command_submit : detail::descriptor<std::uint64_t> {};
struct command_start : detail::descriptor<std::uint64_t> {};
struct command_end : detail::descriptor<std::uint64_t> {};
} // namespace event_profiling

} // namespace info
} // namespace sycl

#endif
