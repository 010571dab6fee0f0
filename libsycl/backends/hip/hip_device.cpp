// AMD GPUs, through HIP.

#include "backends/gpu/gpu_device.hpp"
#include "backends/hip/hip_driver.hpp"
#include "backends/hip/target_id.hpp"
#include "src/support.hpp"

#include <algorithm>

namespace sycl::detail {
namespace hip {
namespace {

constexpr char vendor_name[] = "AMD Corporation";

class hip_device final : public gpu::gpu_device {
public:
  hip_device(const hip_driver &driver, int id)
      : gpu_device(driver, id), driver_(driver) {
    read_common_properties();
    identify();
    limit_grid();
  }

  unsigned rank(const device_image &image) const override {
    return image.kind == format::ImageKind::HSACodeObject
               ? rank_target_id(image.arch, properties.arch)
               : 0;
  }

  result make_current() noexcept override { return driver_.select(native_id); }

  bool owns_stream(handle stream) override {
    return driver_.stream_device(stream) == native_id;
  }

  result copy(void *destination, const void *source, std::size_t bytes,
              handle stream) noexcept override {
    if (result outcome = make_current())
      return outcome;
    return driver_.copy(destination, source, bytes, infer_direction, stream);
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
