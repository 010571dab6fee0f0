#include "src/kernel_failures.hpp"

#include "src/device_memory.hpp"
#include "src/geometry.hpp"
#include "src/immortal.hpp"
#include "src/os.hpp"
#include "src/per_process.hpp"

#include <sycl/detail/export.hpp>

#include <atomic>
#include <cstdlib>
#include <set>
#include <tuple>

namespace sycl::detail {
namespace {

/// One for each device that has loaded a kernel that can fail. Never freed.
struct mailbox {
  const device_impl *device;
  std::uint32_t *claim;
  format::FailureReport *report;
  mailbox *next;
  process_stamp made = {};
};

std::atomic<mailbox *> mailboxes = nullptr;
std::atomic<bool> drivers_have_shut_down = false;

/// A driver's host memory goes when it shuts down, and a GPU's at a fork.
bool is_readable(const mailbox &box) {
  const device_properties &dev = box.device->properties;
  return dev.runs_on_host ||
         (!drivers_have_shut_down &&
          (dev.type == info::device_type::cpu || !box.made.is_inherited()));
}

struct by_contents {
  bool operator()(const fallible_kernel &a, const fallible_kernel &b) const {
    return std::tie(a.name, a.kind, a.dimensions, a.messages) <
           std::tie(b.name, b.kind, b.dimensions, b.messages);
  }
};

/// A library that is loaded again adds nothing.
struct kernel_table {
  os::table_mutex mutex;
  std::set<fallible_kernel, by_contents> kernels;
};

void watch_driver_memory() {
  // This runs before the handlers that the driver has registered.
  os::run_at_exit([] {
    if (!os::process_is_ending())
      abort_if_kernel_failed();
    drivers_have_shut_down = true;
  });
}

/// Two threads may each make one for a device, which harms nothing.
const mailbox &mailbox_of(device_impl &dev) {
  for (const mailbox *each = mailboxes; each; each = each->next)
    if (each->device == &dev)
      return *each;

  device_memory claim = allocate_counter(dev, "assertions");
  void *report =
      allocate_for_output(dev, sizeof(format::FailureReport), "assertions");
  if (!dev.properties.runs_on_host)
    watch_driver_memory();

  auto *made = new mailbox{&dev, static_cast<std::uint32_t *>(claim.release()),
                           new (report) format::FailureReport{}, mailboxes};
  while (!mailboxes.compare_exchange_weak(made->next, made)) {
  }
  return *made;
}

std::string show_id(const std::uint64_t *by_axis, int dimensions) {
  return concat("[", join(in_sycl_order(by_axis, dimensions), ", "), "]");
}

[[noreturn]] void print_and_abort(const mailbox &from) {
  // Other threads wait here for the end.
  immortal<kernel_table>().mutex.lock();
  const format::FailureReport &report = *from.report;
  const auto &kernel =
      *reinterpret_cast<const fallible_kernel *>(report.Kernel);
  std::string text =
      concat(kernel.messages[report.Failure], " in kernel '", kernel.name,
             "' on '", from.device->properties.name, "'");
  bool has_groups = kernel.kind == format::KernelKind::NDRange;
  if (has_groups || kernel.kind == format::KernelKind::Range)
    text += ", global id: " + show_id(report.GlobalID, kernel.dimensions);
  if (has_groups)
    text += ", local id: " + show_id(report.LocalID, kernel.dimensions);
  // What the kernel printed may tell why it failed.
  std::fflush(stdout);
  std::fputs((text + ".\n").c_str(), stderr);
  std::fflush(stderr);
  std::abort();
}

} // namespace

format::FailureChannel open_failure_channel(device_impl &dev,
                                            fallible_kernel kernel) {
  const mailbox &box = mailbox_of(dev);
  auto &table = immortal<kernel_table>();
  std::lock_guard lock(table.mutex);
  const fallible_kernel &kept = *table.kernels.insert(std::move(kernel)).first;
  return {box.claim, box.report, reinterpret_cast<std::uintptr_t>(&kept)};
}

void abort_if_kernel_failed() noexcept {
  for (const mailbox *each = mailboxes; each; each = each->next)
    if (is_readable(*each) &&
        __atomic_load_n(&each->report->IsComplete, __ATOMIC_ACQUIRE) != 0)
      print_and_abort(*each);
}

/// Another thread may still be writing the report.
extern "C" SCYTHE_EXPORT void __scythe_abort_kernel() noexcept {
  while (true) {
    abort_if_kernel_failed();
    os::pause();
  }
}

} // namespace sycl::detail
