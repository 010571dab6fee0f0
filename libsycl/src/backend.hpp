// What a back end provides. Failures are thrown as sycl::exception.

#ifndef LIBSYCL_SRC_BACKEND_HPP
#define LIBSYCL_SRC_BACKEND_HPP

#include "scythe/Format/ImageFormat.h"
#include "scythe/Target/DeviceTable.h"

#include <sycl/backend.hpp>
#include <sycl/info.hpp>
#include <sycl/usm.hpp>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace sycl::detail {

namespace format = scythe::format;

/// Indexed as in KernelABI.h.
using axes = std::array<std::uint64_t, format::NumAxes>;

/// Every allocation of a back end is at least this aligned.
inline constexpr std::size_t allocation_alignment = format::BlockAlignment;

/// The error for a global destructor's kernel that comes too late.
inline constexpr char driver_has_shut_down[] =
    "the program is exiting and the driver has shut down; submit the work "
    "before main returns";

/// The strings end in a null byte.
struct device_image {
  format::ImageKind kind;
  /// The source asked for the arch, so no other may run it.
  bool is_arch_specific;
  std::string_view target;
  std::string_view arch;
  const char *build_options;
  std::string_view bytes;
  format::CPUEntry *const *cpu_entries;
};

class native_kernel {
public:
  virtual ~native_kernel() = default;

  /// How many such groups one compute unit holds at a time.
  virtual std::uint64_t resident_groups(std::uint32_t /*group_size*/,
                                        std::size_t /*local_bytes*/) const {
    return 1;
  }

  std::uint64_t max_group_size = format::MaxWorkGroupSize;
  std::uint64_t max_local_bytes = 0;
};

/// A loaded image. Kernels that are in flight when it is destroyed still end.
class program {
public:
  virtual ~program() = default;

  virtual std::unique_ptr<native_kernel>
  find_kernel(const char *symbol, const format::VariantRecord &variant) = 0;
};

/// Bytes of local memory that no kernel may touch.
struct red_zone {
  std::size_t offset;
  std::size_t bytes;
};

/// One launch, within the device's limits.
struct dispatch {
  format::LaunchHeader header;
  axes groups;
  std::size_t local_bytes;
  const void *object;
  std::size_t object_size;
  /// If set, the kernel takes this address in place of the object.
  void *object_on_device;
  /// Null but for the native CPU under AddressSanitizer.
  const std::vector<red_zone> *red_zones;
};

/// A point in a stream.
class marker {
public:
  virtual ~marker() = default;

  virtual bool is_reached() = 0;
  virtual void wait() = 0;
  /// Both are timed markers of one stream, and have been reached.
  virtual std::int64_t nanoseconds_since(marker &earlier) = 0;
  /// The driver's events that it stands for.
  virtual std::vector<void *> natives() const { return {}; }
};

/// Runs commands in order. Only synchronize() may overlap with another call.
class stream {
public:
  virtual ~stream() = default;

  virtual void launch(const native_kernel &kernel, const dispatch &work) = 0;
  virtual void copy(void *destination, const void *source,
                    std::size_t bytes) = 0;
  /// \p pattern_size is a power of two up to the device's max_fill_pattern, and
  /// \p destination is aligned to it.
  virtual void fill(void *destination, const void *pattern,
                    std::size_t pattern_size, std::size_t bytes) = 0;
  /// A hint, given for shared allocations only.
  virtual void prefetch(const void * /*pointer*/, std::size_t /*bytes*/) {}

  virtual std::unique_ptr<marker> record(bool timed) = 0;
  /// Holds later commands back. \p point belongs to the same platform.
  virtual void wait_for(marker &point) = 0;
  virtual void synchronize() = 0;

  /// The driver's handle. Any thread may ask at any time.
  virtual void *native() const { return nullptr; }
};

/// The values are the drivers'. Back ends without priorities ignore them.
enum class stream_priority : int { high = -100, normal = 0, low = 100 };

/// An Architecture of the device table that says only what kind of device it
/// is.
constexpr std::uint64_t category_of(std::uint64_t architecture) {
  return architecture >> 32 << 32;
}

struct device_properties {
  info::device_type type = info::device_type::gpu;
  std::string name;
  std::string vendor;
  std::string version;
  std::string driver_version;
  /// What messages call the instruction set: "sm_90".
  std::string arch;
  /// The record of the device table to build for.
  std::string_view target;
  /// As in the device table. It may be only a category.
  std::uint64_t architecture = 0;
  std::uint32_t vendor_id = 0;
  scythe::AspectSet aspects = 0;
  /// The sizes ORed together.
  std::uint64_t sub_group_sizes = 0;

  std::uint32_t compute_units = 0;
  std::uint32_t clock_mhz = 0;
  std::uint64_t max_group_size = 0;
  axes max_group_shape = {};
  /// For a CPU's driver, its own limit along any axis. It may exceed those
  /// above, but only for a range kernel, which cannot see its groups.
  std::uint64_t max_loop_length = 0;
  /// Of one dispatch.
  axes max_group_count = {};

  std::uint64_t memory_bytes = 0;
  std::uint64_t max_allocation_bytes = 0;
  std::uint64_t cache_bytes = 0;
  std::uint32_t cache_line_bytes = 0;
  std::uint64_t local_memory_bytes = 0;
  bool has_dedicated_local_memory = false;
  bool has_error_correction = false;
  std::size_t max_fill_pattern = 1;
  /// Of the widest register that one work-item computes in.
  unsigned vector_bytes = 4;
  std::vector<std::string> extensions;

  /// To descriptors that only the user asks about. See device_info.cpp for what
  /// is said where there is none.
  using answer =
      std::variant<std::uint64_t, std::string, std::vector<std::size_t>>;
  std::map<info_id, answer> answers;
  /// Also sets the aspect that an optional descriptor has.
  void report(info_id id, answer value);

  /// Commands use the host's memory, and have ended when their call returns.
  bool runs_on_host = false;

  bool has(scythe::Aspect wanted) const {
    return (aspects & scythe::aspectBit(wanted)) != 0;
  }
  bool has_extension(std::string_view wanted) const {
    return std::count(extensions.begin(), extensions.end(), wanted) != 0;
  }
  void set(scythe::Aspect which, bool present) {
    aspects = present ? aspects | scythe::aspectBit(which)
                      : aspects & ~scythe::aspectBit(which);
  }
};

/// Lives as long as the process. It claims nothing on the device until it is
/// first asked to allocate, load or make a stream.
struct device_impl {
  virtual ~device_impl() = default;

  /// Null if there is too little memory.
  virtual void *allocate(usm::alloc kind, std::size_t bytes) = 0;
  virtual void deallocate(usm::alloc kind, void *pointer) noexcept = 0;
  /// Frees device memory that no command uses, so it need wait for none.
  virtual void deallocate_idle(void *pointer) noexcept {
    deallocate(usm::alloc::device, pointer);
  }
  /// For a device with aspect::ext_intel_free_memory.
  virtual std::uint64_t free_bytes() { return 0; }
  virtual std::unique_ptr<stream>
  make_stream(bool timed,
              stream_priority priority = stream_priority::normal) = 0;

  /// Higher for a closer fit, and 0 if the device cannot run the image.
  virtual unsigned rank(const device_image &image) const = 0;
  /// Why the driver would refuse an image that fits the device, or nothing.
  /// Some reasons show only in bytes that are not compressed.
  virtual std::string objection_to(const device_image &) const { return {}; }
  virtual std::unique_ptr<program> load(const device_image &image) = 0;

  // The peer is another device of the platform, as native_device() gives it.
  virtual bool can_access(std::uintptr_t /*peer*/, bool /*atomically*/) {
    return false;
  }
  /// False if that is how it was already.
  virtual bool set_access(std::uintptr_t /*peer*/, bool /*enabled*/) {
    return false;
  }

  // Interoperability, which the native CPU lacks.
  virtual std::uintptr_t native_device() const { return 0; }
  virtual void *native_function(const native_kernel &) { return nullptr; }
  virtual void *native_context() { return nullptr; }
  /// Makes the user's own calls of the driver on this thread go to the device.
  virtual void direct_thread() {}
  virtual bool is_in(void * /*context*/) { return false; }
  /// The same device, in a context of the user's that it is in. Null if the
  /// back end works in no context but its own.
  virtual std::unique_ptr<device_impl> copy_into(void * /*context*/) {
    return nullptr;
  }
  /// Null if it belongs to another device or context.
  virtual std::unique_ptr<stream> adopt_stream(void * /*native*/) {
    return nullptr;
  }
  virtual std::unique_ptr<marker>
  adopt_marker(const std::vector<void *> & /*natives*/) {
    return nullptr;
  }

  device_properties properties;
  platform_impl *platform = nullptr;
  /// What ONEAPI_DEVICE_SELECTOR calls it, within its back end.
  std::size_t number = 0;
  std::atomic<bool> has_had_queue = false;
};

struct platform_impl {
  backend id;
  std::string name;
  std::string vendor;
  std::string version;
  std::vector<std::unique_ptr<device_impl>> devices;
  /// Those that the filters let through.
  std::vector<device_impl *> visible_devices;
  /// Null if the driver has no platforms.
  void *native = nullptr;
};

struct probe_result {
  platform_impl &add_platform(backend id, std::string name, std::string vendor,
                              std::string version) {
    return *platforms.emplace_back(new platform_impl{
        id, std::move(name), std::move(vendor), std::move(version), {}, {}});
  }

  std::vector<std::unique_ptr<platform_impl>> platforms;
  /// Why a driver or a device was left out.
  std::vector<std::string> problems;
};

probe_result probe_cuda();
probe_result probe_hip();
probe_result probe_opencl();
probe_result probe_native_cpu();

} // namespace sycl::detail

#endif
