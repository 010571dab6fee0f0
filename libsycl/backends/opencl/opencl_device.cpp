// OpenCL devices that take SPIR-V and have Intel's USM extension.

#include "backends/opencl/opencl_driver.hpp"
#include "backends/opencl/opencl_info.hpp"
#include "backends/opencl/opencl_program.hpp"
#include "backends/opencl/opencl_stream.hpp"
#include "src/support.hpp"

#include <algorithm>
#include <cstdint>

namespace sycl::detail {
namespace opencl {
namespace {

using scythe::Aspect;

class opencl_device final : public device_impl {
public:
  /// Throws, with the reason, if kernels cannot run on the device.
  opencl_device(handle id, handle platform_id,
                std::shared_ptr<shared_context> &context)
      : id_(id) {
    const std::string names = text(cl::device_extensions);
    for (std::string_view name : split(names, ' '))
      properties.extensions.emplace_back(name);
    require_features();
    identify();
    read_limits();
    read_aspects();
    read_descriptors(id, properties);
    if (!context)
      context = std::make_shared<shared_context>(platform_id);
    context_ = context;
    context_->add_device(id);
  }

  void *allocate(usm::alloc kind, std::size_t bytes) override {
    const usm_api &usm = context_->usm;
    handle context = context_->get();
    result outcome = cl::success;
    void *pointer =
        kind == usm::alloc::host
            ? usm.allocate_host(context, nullptr, bytes, allocation_alignment,
                                &outcome)
            : (kind == usm::alloc::device ? usm.allocate_device
                                          : usm.allocate_shared)(
                  context, id_, nullptr, bytes, allocation_alignment, &outcome);
    for (result too_large : {cl::invalid_buffer_size, cl::allocation_failure,
                             cl::out_of_resources, cl::out_of_host_memory})
      if (outcome == too_large)
        return nullptr;
    check(outcome, "allocate memory");
    return pointer;
  }

  void deallocate(usm::alloc, void *pointer) noexcept override {
    if (!is_exiting())
      context_->usm.deallocate(context_->get(), pointer);
  }

  std::unique_ptr<stream> make_stream(bool timed, stream_priority) override {
    return std::make_unique<opencl_stream>(*context_, id_, timed);
  }

  unsigned rank(const device_image &image) const override {
    if (image.kind != format::ImageKind::SPIRV)
      return 0;
    // An image for one GPU, or for a vendor's, is still SPIR-V that others
    // take.
    enum : unsigned char { for_another = 1, for_any, for_vendor, for_this };
    const scythe::Device *built = image.arch.empty()
                                      ? scythe::findDeviceByName(image.target)
                                      : scythe::findDeviceByArch(image.arch);
    if (!built || built->Architecture == 0)
      return for_any;
    if (built->Architecture == properties.architecture)
      return for_this;
    if (built->Architecture == category_of(properties.architecture))
      return for_vendor;
    return image.is_arch_specific ? 0 : for_another;
  }

  std::unique_ptr<program> load(const device_image &image) override {
    return std::make_unique<opencl_program>(*context_, id_, properties, image);
  }

  std::uintptr_t native_device() const override {
    return reinterpret_cast<std::uintptr_t>(id_);
  }
  void *native_function(const native_kernel &kernel) override {
    return static_cast<const opencl_kernel &>(kernel).kernel.get();
  }
  void *native_context() override { return context_->get(); }

  bool is_in(void *context) override {
    auto members =
        query_list<handle>(api().context_info, context, cl::context_devices);
    return std::count(members.begin(), members.end(), id_) != 0;
  }

  std::unique_ptr<device_impl> copy_into(void *context) override {
    auto users =
        std::make_shared<shared_context>(context_->platform(), context);
    return std::make_unique<opencl_device>(id_, users->platform(), users);
  }

  std::unique_ptr<stream> adopt_stream(void *native) override {
    auto ask = [&](int what) {
      return query_value<handle>(api().queue_info, native, what);
    };
    if (ask(cl::queue_device) != id_ ||
        ask(cl::queue_context) != context_->get())
      return nullptr;
    return std::make_unique<opencl_stream>(*context_, native);
  }

  std::unique_ptr<marker>
  adopt_marker(const std::vector<void *> &natives) override {
    for (handle event : natives)
      if (query_value<handle>(api().event_info, event, cl::event_context) !=
          context_->get())
        fail(errc::invalid,
             "the cl_event does not belong to the context given");
    return adopt_events(natives);
  }

private:
  template <class T>
  T value(int what) const {
    return query_value<T>(api().device_info, id_, what);
  }
  std::vector<size_t> sizes(int what) const {
    return query_list<size_t>(api().device_info, id_, what);
  }
  std::string text(int what) const {
    return query_text(api().device_info, id_, what);
  }
  bool has_usm(int kind, bitfield capability) const {
    return (value<bitfield>(kind) & capability) != 0;
  }

  void require_features() const {
    // No context could be made with it, even for the platform's other devices.
    if (value<uint>(cl::is_available) == 0)
      fail(errc::runtime, "its driver says that it is not available");
    if (text(cl::il_version).find("SPIR-V") == std::string::npos ||
        value<uint>(cl::has_compiler) == 0)
      fail(errc::runtime, "its driver does not take SPIR-V");
    if (value<uint>(cl::address_bits) != 64)
      fail(errc::runtime, "its addresses do not have 64 bits");
    if (!properties.has_extension("cl_intel_unified_shared_memory") ||
        !has_usm(cl::device_usm, cl::usm_access))
      fail(errc::runtime, "its driver lacks cl_intel_unified_shared_memory");
  }

  void identify() {
    auto type = value<bitfield>(cl::device_type);
    properties.type = (type & cl::type_gpu) != 0 ? info::device_type::gpu
                      : (type & cl::type_cpu) != 0
                          ? info::device_type::cpu
                          : info::device_type::accelerator;
    properties.name = text(cl::device_name);
    properties.vendor = text(cl::device_vendor);
    properties.vendor_id = value<uint>(cl::vendor_id);
    properties.version = text(cl::device_version);
    properties.driver_version = text(cl::driver_version);
    properties.arch = "SPIR-V";
    properties.target = scythe::findDeviceByName("spir64")->Name;
    properties.architecture = find_architecture();
  }

  std::uint64_t find_architecture() const {
    if (properties.type == info::device_type::cpu)
      return scythe::findDeviceByName("native_cpu")->Architecture;
    if (properties.type != info::device_type::gpu ||
        properties.vendor_id != 0x8086)
      return 0;
    // The low bits tell a revision of the same GPU.
    constexpr unsigned revision_bits = 14;
    for (uint version :
         query_list<uint>(api().device_info, id_, cl::ip_version))
      for (const scythe::Device &record : scythe::DeviceTable)
        if (record.TargetFamily == scythe::FamilyID::IntelGPU &&
            record.Version >> revision_bits == version >> revision_bits)
          return record.Architecture;
    return scythe::findDeviceByName("spir64_gen")->Architecture;
  }

  void read_limits() {
    device_properties &facts = properties;
    facts.compute_units = std::max(value<uint>(cl::compute_units), 1U);
    facts.clock_mhz = value<uint>(cl::clock_mhz);
    facts.max_group_size = std::min<size_t>(value<size_t>(cl::max_group_size),
                                            format::MaxWorkGroupSize);
    std::vector<size_t> shape = sizes(cl::max_item_sizes);
    shape.resize(format::NumAxes, 1);
    for (unsigned axis = 0; axis < format::NumAxes; ++axis)
      facts.max_group_shape[axis] = std::min(shape[axis], facts.max_group_size);
    facts.max_loop_length = *std::min_element(shape.begin(), shape.end());
    // OpenCL states no limit, but GPUs count groups in 32 bits.
    facts.max_group_count.fill(INT32_MAX);
    for (size_t size : sizes(cl::sub_group_sizes))
      facts.sub_group_sizes |= size;
    // Without the extension that lists sizes, no kernel can require one.
    facts.sub_group_sizes = std::max<std::uint64_t>(facts.sub_group_sizes, 1);

    facts.memory_bytes = value<std::uint64_t>(cl::memory_size);
    facts.max_allocation_bytes = value<std::uint64_t>(cl::max_allocation);
    facts.cache_bytes = value<std::uint64_t>(cl::cache_size);
    facts.cache_line_bytes = value<uint>(cl::cache_line_size);
    facts.local_memory_bytes = value<std::uint64_t>(cl::local_memory_size);
    facts.has_dedicated_local_memory =
        value<uint>(cl::local_memory_type) == cl::dedicated_local_memory;
    facts.has_error_correction = value<uint>(cl::error_correction) != 0;
    facts.max_fill_pattern = 128;
  }

  void read_aspects() {
    device_properties &facts = properties;
    facts.set(Aspect::cpu, facts.type == info::device_type::cpu);
    facts.set(Aspect::gpu, facts.type == info::device_type::gpu);
    facts.set(Aspect::accelerator,
              facts.type == info::device_type::accelerator);
    facts.set(Aspect::fp16, properties.has_extension("cl_khr_fp16"));
    facts.set(Aspect::fp64, properties.has_extension("cl_khr_fp64"));
    facts.set(Aspect::atomic64,
              properties.has_extension("cl_khr_int64_base_atomics") &&
                  properties.has_extension("cl_khr_int64_extended_atomics"));
    facts.set(Aspect::online_compiler, true);
    facts.set(Aspect::online_linker, true);
    facts.set(Aspect::queue_profiling, true);
    facts.set(Aspect::usm_device_allocations, true);
    facts.set(Aspect::usm_host_allocations,
              has_usm(cl::host_usm, cl::usm_access));
    facts.set(Aspect::usm_atomic_host_allocations,
              has_usm(cl::host_usm, cl::usm_concurrent_atomics));
    facts.set(Aspect::usm_shared_allocations,
              has_usm(cl::shared_usm, cl::usm_access));
    facts.set(Aspect::usm_atomic_shared_allocations,
              has_usm(cl::shared_usm, cl::usm_concurrent_atomics));
    facts.set(Aspect::usm_system_allocations,
              has_usm(cl::system_usm, cl::usm_access));
  }

  handle id_;
  std::shared_ptr<shared_context> context_;
};

/// \p list is clGetPlatformIDs or clGetDeviceIDs.
template <class List, class... Subject>
std::vector<handle> list_handles(List list, const char *action,
                                 Subject... subject) {
  uint count = 0;
  result outcome = list(subject..., 0, nullptr, &count);
  if (outcome == cl::no_platform || outcome == cl::device_not_found)
    return {};
  check(outcome, action);
  std::vector<handle> handles(count);
  if (count != 0)
    check(list(subject..., count, handles.data(), nullptr), action);
  return handles;
}

void probe_platform(handle id, probe_result &found) {
  auto text = [&](int what) {
    return query_text(api().platform_info, id, what);
  };
  platform_impl &platform =
      found.add_platform(backend::opencl, text(cl::platform_name),
                         text(cl::platform_vendor), text(cl::platform_version));
  platform.native = id;
  std::vector<handle> devices =
      list_handles(api().get_devices, "list the devices of a platform", id,
                   cl::type_cpu | cl::type_gpu | cl::type_accelerator);
  if (devices.empty())
    found.problems.push_back(concat("'", platform.name, "' has no device"));

  std::shared_ptr<shared_context> context;
  for (handle device : devices) {
    try {
      platform.devices.push_back(
          std::make_unique<opencl_device>(device, id, context));
    } catch (const exception &error) {
      found.problems.push_back(
          concat("cannot use '",
                 query_text(api().device_info, device, cl::device_name),
                 "': ", error.what()));
    }
  }
}

} // namespace
} // namespace opencl

probe_result probe_opencl() {
  probe_result found;
  std::vector<opencl::handle> platforms =
      opencl::list_handles(opencl::api().get_platforms, "list the platforms");
  if (platforms.empty())
    found.problems.emplace_back(
        "the loader finds no driver that it can load, in /etc/OpenCL/vendors "
        "or OCL_ICD_VENDORS (LD_DEBUG=libs shows why one fails)");
  for (opencl::handle platform : platforms) {
    try {
      opencl::probe_platform(platform, found);
    } catch (const exception &error) {
      found.problems.emplace_back(error.what());
    }
  }
  opencl::guard_shutdown();
  return found;
}

} // namespace sycl::detail
