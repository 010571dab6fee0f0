// NVIDIA GPUs, through the CUDA driver.

#include "backends/cuda/cuda_api.hpp"
#include "backends/gpu/gpu_device.hpp"
#include "src/os.hpp"
#include "src/support.hpp"

#include <algorithm>
#include <atomic>

namespace sycl::detail {
namespace cuda {
namespace {

using scythe::Aspect;

constexpr char vendor_name[] = "NVIDIA Corporation";

struct cuda_driver : cuda_api {
  cuda_driver() {
    os::shared_library library({{"libcuda.so.1"}, {"nvcuda.dll"}});
#define SCYTHE_BIND(member, symbol, parameters) library.bind(member, #symbol);
    SCYTHE_MODULE_API(SCYTHE_BIND)
    SCYTHE_CUDA_API(SCYTHE_BIND)
#undef SCYTHE_BIND
  }

  std::string describe(result error) const {
    if (error == gpu::shut_down)
      return driver_has_shut_down;
    const char *name = nullptr;
    const char *text = nullptr;
    if (error_name(error, &name) != gpu::success ||
        error_text(error, &text) != gpu::success)
      return concat("CUDA error ", error);
    return concat(text, " (", name, ")");
  }

  void check(result outcome, const char *action) const {
    if (outcome != gpu::success)
      fail(errc::runtime, "cannot ", action, ": ", describe(outcome));
  }
};

/// Which GPUs, from its own on, run the code of an arch. The narrower, the more
/// instructions it has.
enum reach : unsigned char { later_gpus, same_major_version, same_gpu };

reach reach_of(const scythe::Device &record) {
  char suffix = record.Arch.back();
  return suffix == 'a'   ? same_gpu
         : suffix == 'f' ? same_major_version
                         : later_gpus;
}

/// The newest portable target that a GPU can run. \p version is as in the
/// table.
const scythe::Device &closest_target(unsigned version, const char *name) {
  const scythe::Device *best = nullptr;
  for (const scythe::Device &each : scythe::DeviceTable)
    if (each.TargetFamily == scythe::FamilyID::NVPTX &&
        reach_of(each) == later_gpus && each.Version <= version &&
        (!best || each.Version > best->Version))
      best = &each;
  if (!best)
    fail(errc::runtime, "'", name, "' (sm_", version,
         ") is older than every target");
  return *best;
}

class cuda_device final : public gpu::gpu_device {
public:
  cuda_device(const cuda_driver &driver, int id, std::string driver_version)
      : gpu_device(driver, id), driver_(driver) {
    properties.driver_version = std::move(driver_version);
    identify();
    read_limits();
    read_memory_aspects();
  }

  unsigned rank(const device_image &image) const override {
    bool is_cubin = image.kind == format::ImageKind::Cubin;
    const scythe::Device *built = scythe::findDeviceByArch(image.arch);
    if (!built || !(is_cubin || image.kind == format::ImageKind::PTX))
      return 0;
    reach gpus =
        std::max(reach_of(*built), is_cubin ? same_major_version : later_gpus);
    if (built->Version > version_ ||
        (gpus == same_gpu && built->Version != version_) ||
        (gpus == same_major_version && built->Version / 10 != version_ / 10))
      return 0;
    // Any cubin beats any PTX, which takes a thousand times as long to load.
    return 3 * (built->Version + (is_cubin ? version_ : 0)) + reach_of(*built);
  }

  result make_current() noexcept override {
    handle wanted = context_.load(std::memory_order_acquire);
    if (!wanted) {
      // Threads that race here get the same context, and it is never released.
      if (result outcome = driver_.retain_primary_context(&wanted, native_id))
        return outcome;
      context_.store(wanted, std::memory_order_release);
    }
    handle current = nullptr;
    result outcome = driver_.get_context(&current);
    return outcome != gpu::success || current == wanted
               ? outcome
               : driver_.set_context(wanted);
  }

  result raise_local_limit(handle function, int bytes) noexcept override {
    if (result outcome = make_current())
      return outcome;
    return driver_.set_function_attribute(function, function_max_dynamic_shared,
                                          bytes);
  }

  std::string describe(result error) const override {
    return driver_.describe(error);
  }

private:
  std::uint32_t attribute(int which) const {
    int value = 0;
    driver_.check(driver_.device_attribute(&value, which, native_id),
                  "query a device");
    return value;
  }

  void identify() {
    char name[256] = "";
    driver_.check(driver_.device_name(name, sizeof name - 1, native_id),
                  "query a device");
    unsigned major = attribute(capability_major);
    unsigned minor = attribute(capability_minor);
    version_ = major * 10 + minor;
    const scythe::Device &record = closest_target(version_, name);

    properties.name = name;
    properties.vendor = vendor_name;
    properties.vendor_id = 0x10de;
    properties.version = concat(major, ".", minor);
    properties.arch = concat("sm_", version_);
    properties.target = record.Name;
    properties.architecture = record.Version == version_
                                  ? record.Architecture
                                  : record.Architecture >> 32 << 32;
    properties.aspects = record.Aspects;
    properties.sub_group_sizes = record.SubGroupSizes;
  }

  void read_limits() {
    device_properties &facts = properties;
    facts.compute_units = attribute(multiprocessors);
    facts.clock_mhz = attribute(clock_khz) / 1000;
    facts.max_group_size =
        std::min(attribute(max_threads), format::MaxWorkGroupSize);
    facts.max_group_shape = {attribute(max_block_x), attribute(max_block_y),
                             attribute(max_block_z)};
    facts.max_group_count = {attribute(max_grid_x), attribute(max_grid_y),
                             attribute(max_grid_z)};
    std::size_t total = 0;
    driver_.check(driver_.device_memory_size(&total, native_id),
                  "query a device");
    facts.memory_bytes = facts.max_allocation_bytes = total;
    facts.cache_bytes = attribute(l2_size);
    facts.cache_line_bytes = 128;
    default_local_bytes = attribute(max_shared);
    facts.local_memory_bytes =
        std::max(attribute(max_shared), attribute(max_shared_opt_in));
    facts.has_dedicated_local_memory = true;
    facts.has_error_correction = attribute(ecc_enabled) != 0;
    facts.max_fill_pattern = 4;
  }

  void read_memory_aspects() {
    bool is_managed = attribute(managed_memory) != 0;
    properties.set(Aspect::usm_shared_allocations, is_managed);
    properties.set(Aspect::usm_atomic_shared_allocations,
                   is_managed && attribute(concurrent_managed) != 0);
    properties.set(Aspect::usm_atomic_host_allocations,
                   attribute(host_atomics) != 0);
    properties.set(Aspect::usm_system_allocations,
                   attribute(pageable_access) != 0);
  }

  const cuda_driver &driver_;
  /// The compute capability times ten.
  unsigned version_ = 0;
  std::atomic<handle> context_ = nullptr;
};

} // namespace
} // namespace cuda

probe_result probe_cuda() {
  const auto &driver = immortal<cuda::cuda_driver>();
  int number = 0;
  int count = 0;
  driver.check(driver.initialize(0), "initialise the driver");
  driver.check(driver.driver_version(&number), "query the driver");
  driver.check(driver.device_count(&count), "count the devices");
  std::string version = concat("CUDA ", number / 1000, ".", number % 1000 / 10);

  probe_result found;
  platform_impl &platform =
      found.add_platform(backend::ext_oneapi_cuda, "NVIDIA CUDA BACKEND",
                         cuda::vendor_name, version);
  if (count == 0)
    found.problems.emplace_back("the driver reports no device");
  for (int i = 0; i < count; ++i) {
    try {
      int id = 0;
      driver.check(driver.get_device(&id, i), "open a device");
      platform.devices.push_back(
          std::make_unique<cuda::cuda_device>(driver, id, version));
    } catch (const exception &error) {
      found.problems.emplace_back(error.what());
    }
  }
  return found;
}

} // namespace sycl::detail
