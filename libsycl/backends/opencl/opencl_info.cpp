#include "backends/opencl/opencl_info.hpp"

#include "backends/opencl/opencl_driver.hpp"
#include "src/device_info.hpp"

#include <cstdio>

namespace sycl::detail::opencl {
namespace {

using list = std::vector<std::size_t>;

/// Leaves out what the driver does not know.
struct reader {
  template <class T>
  std::vector<T> ask(int what) const {
    return query_list<T>(api().device_info, device, what);
  }

  template <class T>
  void read_number(info_id id, int what) const {
    for (T value : ask<T>(what))
      facts.report(id, std::uint64_t{value});
  }

  void read_floating_point(info_id id, int what) const {
    // In the order of info::fp_config.
    constexpr bitfield flags[] = {cl::fp_denorm,           cl::fp_inf_nan,
                                  cl::fp_round_to_nearest, cl::fp_round_to_zero,
                                  cl::fp_round_to_inf,     cl::fp_fma,
                                  cl::fp_exact_divide,     cl::fp_soft_float};
    list present;
    for (bitfield mask : ask<bitfield>(what))
      for (std::size_t i = 0; i < std::size(flags); ++i)
        if ((mask & flags[i]) != 0)
          present.push_back(i);
    facts.report(id, present);
  }

  /// A driver before OpenCL 3.0 does not know the query, and has them all.
  void read_atomics(info_id orders, info_id scopes, memory_scope narrowest,
                    int what) const {
    for (bitfield mask : ask<bitfield>(what)) {
      auto has = [&](bitfield flag) { return (mask & flag) != 0; };
      facts.report(orders,
                   enumerators(memory_order::relaxed,
                               has(cl::order_seq_cst) ? memory_order::seq_cst
                               : has(cl::order_acq_rel)
                                   ? memory_order::acq_rel
                                   : memory_order::relaxed));
      facts.report(scopes,
                   enumerators(narrowest, has(cl::scope_all_devices)
                                              ? memory_scope::system
                                          : has(cl::scope_device)
                                              ? memory_scope::device
                                              : memory_scope::work_group));
    }
  }

  void read_board() const {
    if (auto uuid = ask<unsigned char>(cl::device_uuid); uuid.size() == 16)
      facts.report(info_id::uuid, list(uuid.begin(), uuid.end()));
    if (auto place = ask<uint>(cl::pci_bus_info); place.size() == 4) {
      char address[40];
      std::snprintf(address, sizeof address, "%04x:%02x:%02x.%x", place[0],
                    place[1], place[2], place[3]);
      facts.report(info_id::pci_address, std::string(address));
    }
    read_number<uint>(info_id::device_id, cl::intel_device_id);
    if (facts.type != info::device_type::gpu)
      return;
    read_number<uint>(info_id::gpu_slices, cl::slices);
    read_number<uint>(info_id::gpu_subslices_per_slice, cl::sub_slices);
    read_number<uint>(info_id::gpu_eu_count_per_subslice,
                      cl::units_per_sub_slice);
    read_number<uint>(info_id::gpu_hw_threads_per_eu, cl::threads_per_unit);
    if (facts.has(scythe::Aspect::ext_intel_gpu_slices))
      facts.report(info_id::gpu_eu_count, facts.compute_units);
  }

  handle device;
  device_properties &facts;
};

} // namespace

void read_descriptors(handle device, device_properties &facts) {
  facts.report(info_id::profile,
               query_text(api().device_info, device, cl::device_profile));
  facts.report(
      info_id::execution_capabilities,
      list{static_cast<std::size_t>(info::execution_capability::exec_kernel)});

  const reader driver{device, facts};
  for (uint bytes : driver.ask<uint>(cl::vector_width))
    facts.vector_bytes = bytes;
  driver.read_number<uint>(info_id::host_unified_memory, cl::unified_memory);
  driver.read_number<uint>(info_id::preferred_interop_user_sync, cl::user_sync);
  driver.read_number<size_t>(info_id::profiling_timer_resolution,
                             cl::timer_resolution);
  driver.read_number<size_t>(info_id::printf_buffer_size,
                             cl::printf_buffer_size);
  driver.read_floating_point(info_id::half_fp_config, cl::half_config);
  driver.read_floating_point(info_id::single_fp_config, cl::single_config);
  driver.read_floating_point(info_id::double_fp_config, cl::double_config);
  driver.read_atomics(info_id::atomic_memory_order_capabilities,
                      info_id::atomic_memory_scope_capabilities,
                      memory_scope::sub_group, cl::atomic_capabilities);
  driver.read_atomics(info_id::atomic_fence_order_capabilities,
                      info_id::atomic_fence_scope_capabilities,
                      memory_scope::work_item, cl::fence_capabilities);
  driver.read_board();
}

} // namespace sycl::detail::opencl
