#include "backends/hip/hip_driver.hpp"

#include "src/backend.hpp"
#include "src/os.hpp"
#include "src/support.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <vector>

namespace sycl::detail::hip {
namespace {

/// Earlier ones number the device attributes differently.
constexpr release oldest_release = {5, 0};

/// Unlike CUDA, HIP does not refuse a call that comes after its own global
/// destructors: it uses the memory that they freed.
std::atomic<bool> has_shut_down = false;

os::shared_library open_library() {
  // ROCm's packages do not always put their folder on the loader's path.
  return os::shared_library(
      {{"libamdhip64.so.7", "libamdhip64.so.6", "libamdhip64.so.5",
        "/opt/rocm/lib/libamdhip64.so"},
       {"amdhip64_7.dll", "amdhip64_6.dll", "amdhip64.dll"}});
}

} // namespace

std::string release::name() const {
  return concat(major_number, ".", minor_number);
}

hip_driver::hip_driver() {
  os::shared_library library = open_library();
#define SCYTHE_BIND(member, symbol, parameters) library.bind(member, #symbol);
#define SCYTHE_BIND_COMMON(member, cuda, hip, parameters)                      \
  library.bind(member, #hip);
#define SCYTHE_TRY(member, symbol, parameters)                                 \
  library.bind_if_present(member, #symbol);
#define SCYTHE_TRY_COMMON(member, cuda, hip, parameters)                       \
  library.bind_if_present(member, #hip);
#define SCYTHE_NUMBER(member, cuda, cuda_value, hip, value) member = value;
  SCYTHE_HIP_API(SCYTHE_BIND)
  SCYTHE_HIP_TEXT_API(SCYTHE_BIND)
  SCYTHE_MODULE_API(SCYTHE_BIND_COMMON)
  SCYTHE_OPTIONAL_HIP_API(SCYTHE_TRY)
  SCYTHE_OPTIONAL_MODULE_API(SCYTHE_TRY_COMMON)
  SCYTHE_DEVICE_ATTRIBUTES(SCYTHE_NUMBER)
#undef SCYTHE_NUMBER
#undef SCYTHE_TRY_COMMON
#undef SCYTHE_TRY
#undef SCYTHE_BIND_COMMON
#undef SCYTHE_BIND

  // The first call starts the library. hipInit would do no more, and blames an
  // invalid device when there is none.
  int number = 0;
  check(runtime_version(&number), "start the driver");
  release_ = {number / 10'000'000, number / 100'000 % 100};
  if (predates(oldest_release))
    fail(errc::runtime, "the driver (", version(),
         ") is too old; install ROCm ", oldest_release.name(), " or later");
  layout_ = properties_layout_of(release_.major_number);
  library.bind(get_properties, layout_.symbol);

  // Exit handlers run in reverse, so this one comes before the library's.
  std::atexit([] { has_shut_down = true; });
}

int hip_driver::count_devices() const {
  int count = 0;
  result outcome = device_count(&count);
  if (outcome != no_device)
    check(outcome, "count the devices");
  if (outcome == no_device || count == 0)
    fail(errc::runtime, "the driver (", version(),
         ") reports no device; it needs an AMD GPU that it supports and, on "
         "Linux, access to /dev/kfd");
  return count;
}

std::string hip_driver::target_id_of(int device) const {
  std::vector<char> record(layout_.size);
  check(get_properties(record.data(), device), "query a device");
  const char *start = &record[layout_.target_id_offset];
  return {start, std::find(start, start + target_id_size, '\0')};
}

result hip_driver::select(int device) const noexcept {
  if (has_shut_down.load(std::memory_order_relaxed))
    return gpu::shut_down;
  // Asking is cheap, while setting also changes the thread's NUMA policy.
  int current = 0;
  return get_current_device(&current) == gpu::success && current == device
             ? gpu::success
             : set_current_device(device);
}

std::string hip_driver::describe(result error) const {
  if (error == gpu::shut_down)
    return driver_has_shut_down;
  std::string name = error_name(error);
  std::string text = error_text(error);
  // Early releases of ROCm 5 have no text but the name.
  return text == name ? name : concat(text, " (", name, ")");
}

void hip_driver::check(result outcome, const char *action) const {
  if (outcome != gpu::success)
    fail(errc::runtime, "cannot ", action, ": ", describe(outcome));
}

} // namespace sycl::detail::hip
