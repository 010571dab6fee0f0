// NVIDIA GPUs, through the CUDA driver.

#include "backends/cuda/cuda_api.hpp"
#include "backends/gpu/gpu_device.hpp"
#include "src/immortal.hpp"
#include "src/os.hpp"
#include "src/support.hpp"

#include <algorithm>
#include <atomic>

namespace sycl::detail {
namespace cuda {
namespace {

constexpr char vendor_name[] = "NVIDIA Corporation";

struct cuda_driver : cuda_api {
  cuda_driver() {
    os::shared_library library({{"libcuda.so.1"}, {"nvcuda.dll"}});
#define SCYTHE_BIND(member, symbol, ...) library.bind(member, #symbol);
#define SCYTHE_TRY(member, symbol, ...)                                        \
  library.bind_if_present(member, #symbol);
#define SCYTHE_NUMBER(member, name, value, ...) member = value;
    SCYTHE_MODULE_API(SCYTHE_BIND)
    SCYTHE_CUDA_API(SCYTHE_BIND)
    SCYTHE_OPTIONAL_MODULE_API(SCYTHE_TRY)
    SCYTHE_OPTIONAL_CUDA_API(SCYTHE_TRY)
    SCYTHE_DEVICE_ATTRIBUTES(SCYTHE_NUMBER)
#undef SCYTHE_NUMBER
#undef SCYTHE_TRY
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
const scythe::Device &closest_target(unsigned version,
                                     const std::string &name) {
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
    read_common_properties();
    identify();
    properties.cache_line_bytes = 128;
    // The vendor's is the low half.
    if (std::uint32_t ids = attribute_or_zero(pci_ids))
      properties.report(info_id::device_id, ids >> 16);
    properties.local_memory_bytes = std::max<std::uint64_t>(
        default_local_bytes, attribute(max_shared_opt_in));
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
    return driver_.get_context(&current) == gpu::success && current == wanted
               ? gpu::success
               : driver_.set_context(wanted);
  }

  void *native_context() override {
    direct_thread();
    return context_;
  }

  /// Only the current context tells its device.
  bool is_in(void *context) override {
    result outcome = driver_.push_context(context);
    if (outcome == gpu::invalid_value || outcome == invalid_context)
      return false;
    int id = -1;
    if (outcome == gpu::success) {
      outcome = driver_.context_device(&id);
      check(driver_.pop_context(&context), "restore the thread's context");
    }
    check(outcome, "find a context's device");
    return id == native_id;
  }

  bool owns_stream(handle stream) override {
    handle context = nullptr;
    result outcome = driver_.stream_context(stream, &context);
    // A default stream is that of the current context, and there is none.
    if (outcome == invalid_context)
      outcome = call(driver_.stream_context, stream, &context);
    if (outcome == invalid_handle)
      return false;
    check(outcome, "find a stream's context");
    return is_in(context) && context == native_context();
  }

  result copy(void *destination, const void *source, std::size_t bytes,
              handle stream) noexcept override {
    return call(driver_.copy, destination, source, bytes, stream);
  }

  result launch(handle function, const dispatch &work, handle stream,
                void **parameters, bool may_start_early) noexcept override {
    if (!may_start_early || !driver_.launch_with)
      return gpu_device::launch(function, work, stream, parameters, false);
    launch_attribute early = {launch_early, 1, {}};
    launch_config config = {
        {}, {}, static_cast<unsigned>(work.local_bytes), stream, &early, 1};
    std::copy(work.groups.begin(), work.groups.end(), config.groups);
    std::copy_n(work.header.LocalSize, format::NumAxes, config.shape);
    return call(driver_.launch_with, &config, function, parameters, nullptr);
  }

  result raise_local_limit(handle function, int bytes) noexcept override {
    return call(driver_.set_function_attribute, function,
                function_max_dynamic_shared, bytes);
  }

  result set_peer_access(int peer, bool enabled) noexcept override {
    handle other = nullptr;
    if (result outcome = driver_.retain_primary_context(&other, peer))
      return outcome;
    return enabled ? driver_.enable_peer(other, 0)
                   : driver_.disable_peer(other);
  }

  std::string describe(result error) const override {
    return driver_.describe(error);
  }

private:
  void identify() {
    unsigned major = attribute(capability_major);
    unsigned minor = attribute(capability_minor);
    version_ = major * 10 + minor;
    const scythe::Device &record = closest_target(version_, properties.name);

    properties.vendor = vendor_name;
    properties.vendor_id = 0x10de;
    properties.version = concat(major, ".", minor);
    properties.arch = concat("sm_", version_);
    adopt(record);
    if (record.Version != version_)
      properties.architecture = category_of(record.Architecture);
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
  driver.check(driver.driver_version(&number), "query the driver");
  std::string version = concat("CUDA ", number / 1000, ".", number % 1000 / 10);
  driver.check(driver.initialize(0),
               concat("initialise the driver (", version, ")").c_str());
  driver.check(driver.device_count(&count), "count the devices");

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
