// AMD GPUs, through HIP.

#include "backends/gpu/gpu_device.hpp"
#include "backends/hip/hip_driver.hpp"
#include "backends/hip/target_id.hpp"
#include "src/immortal.hpp"
#include "src/support.hpp"

#include <algorithm>

namespace sycl::detail {
namespace hip {
namespace {

constexpr char vendor_name[] = "AMD Corporation";

constexpr release first_with_generic_targets = {6, 4};

/// From the ELF header's EI_ABIVERSION, or 0 if there is no such header.
int code_object_version(std::string_view bytes) {
  constexpr std::size_t abi_version_at = 8;
  return bytes.size() > abi_version_at && bytes.substr(0, 4) == "\177ELF"
             ? bytes[abi_version_at] + 2
             : 0;
}

release first_to_load(int code_object_version) {
  return code_object_version >= 6   ? release{6, 2}
         : code_object_version == 5 ? release{5, 3}
                                    : release{5, 0};
}

class hip_device final : public gpu::gpu_device {
public:
  hip_device(const hip_driver &driver, int id)
      : gpu_device(driver, id), driver_(driver) {
    read_common_properties();
    identify();
    limit_grid();
    // System-scope atomics and assertions need it, whatever HIP's default is.
    host_memory_flags |= host_coherent;
    needs_host_to_fill_system_memory =
        properties.has(scythe::Aspect::usm_system_allocations);
  }

  unsigned rank(const device_image &image) const override {
    return image.kind == format::ImageKind::HSACodeObject
               ? rank_target_id(image.arch, properties.arch)
               : 0;
  }

  /// A driver that is too old says only that no binary fits the GPU.
  std::string objection_to(const device_image &image) const override {
    auto too_old = [&](release needed, const auto &what, const auto &cure) {
      return concat("the driver (", driver_.version(),
                    ") is too old for the image for ", image.arch, ", which ",
                    what, "; install ROCm ", needed.name(), " or later, or ",
                    cure);
    };
    if (driver_.predates(first_with_generic_targets) &&
        !find_processor(image.arch)->Covers.empty())
      return too_old(
          first_with_generic_targets, "is a generic target",
          concat("add ", properties.target,
                 " to the -fsycl-targets= list when compiling and linking"));
    int version = code_object_version(image.bytes);
    if (driver_.predates(first_to_load(version)))
      return too_old(first_to_load(version),
                     concat("has code object version ", version),
                     "compile and link with -mcode-object-version=4");
    return {};
  }

  result make_current() noexcept override { return driver_.select(native_id); }

  bool owns_stream(handle stream) override {
    if (!driver_.stream_device)
      fail(errc::feature_not_supported, "the driver (", driver_.version(),
           ") cannot tell a stream's device; install ROCm 5.3 or later");
    return driver_.stream_device(stream) == native_id;
  }

  result copy(void *destination, const void *source, std::size_t bytes,
              handle stream) noexcept override {
    return call(driver_.copy, destination, source, bytes, infer_direction,
                stream);
  }

  /// A group may have all of it without asking.
  result raise_local_limit(handle, int) noexcept override {
    return gpu::success;
  }

  result set_peer_access(int peer, bool enabled) noexcept override {
    return enabled ? driver_.enable_peer(peer, 0) : driver_.disable_peer(peer);
  }

  std::string describe(result error) const override {
    return driver_.describe(error);
  }

private:
  /// From ROCm 7, hipGetLastError gives a failure however many calls ago.
  /// Before that it gives the outcome of the last call, even hipErrorNotReady.
  void clear_last_error(result latest) const noexcept override {
    if (latest != gpu::not_ready || driver_.predates({7, 0}))
      driver_.take_last_error();
  }

  void identify() {
    properties.arch = properties.version = driver_.target_id_of(native_id);
    // The driver has no name for some boards.
    if (properties.name.empty())
      properties.name = properties.arch;
    const scythe::Device *record = find_processor(properties.arch);
    if (!record)
      fail(errc::runtime, "'", properties.name, "' (", properties.arch,
           ") runs the code of no target of this release");
    adopt(*record);
    properties.vendor = vendor_name;
    properties.vendor_id = 0x1002;
    properties.driver_version = driver_.version();
    // HIP does not report it. The first level's lines doubled with gfx940.
    properties.cache_line_bytes = record->Version < 9400 ? 64 : 128;
  }

  /// HIP reports more groups than it can launch: a dispatch counts the
  /// work-items of each axis in 32 bits, and gfx12 has 16 bits for a group's y
  /// and z.
  void limit_grid() {
    for (unsigned axis = 0; axis < format::NumAxes; ++axis) {
      std::uint64_t &groups = properties.max_group_count[axis];
      groups = std::min<std::uint64_t>(
          groups,
          axis == 0 ? UINT32_MAX / format::MaxWorkGroupSize : UINT16_MAX);
    }
  }

  const hip_driver &driver_;
};

} // namespace
} // namespace hip

probe_result probe_hip() {
  const auto &driver = immortal<hip::hip_driver>();
  int count = driver.count_devices();

  probe_result found;
  platform_impl &platform =
      found.add_platform(backend::ext_oneapi_hip, "AMD HIP BACKEND",
                         hip::vendor_name, driver.version());
  for (int id = 0; id < count; ++id) {
    try {
      platform.devices.push_back(std::make_unique<hip::hip_device>(driver, id));
    } catch (const exception &error) {
      found.problems.emplace_back(error.what());
    }
  }
  return found;
}

} // namespace sycl::detail
