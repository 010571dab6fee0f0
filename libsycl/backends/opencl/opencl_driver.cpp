#include "backends/opencl/opencl_driver.hpp"

#include "src/driver_guard.hpp"
#include "src/os.hpp"
#include "src/queue_impl.hpp"
#include "src/support.hpp"

#include <atomic>
#include <cstdlib>
#include <cstring>
#include <set>

namespace sycl::detail::opencl {
namespace {

constexpr char unnamed_error[] = "OpenCL error ";

struct loader : core_api {
  loader() {
    os::shared_library library({{"libOpenCL.so.1"}, {"OpenCL.dll"}});
#define SCYTHE_BIND(member, symbol, type, parameters)                          \
  library.bind(member, #symbol);
    SCYTHE_OPENCL_API(SCYTHE_BIND)
#undef SCYTHE_BIND
  }
};

struct exit_state {
  std::atomic<bool> is_exiting = false;
  std::atomic<bool> has_shut_down = false;
  std::mutex mutex;
  /// The user may make several SYCL queues from one.
  std::multiset<handle> queues;
};

void finish_before_exit() {
  finish_host_work();
  auto &state = immortal<exit_state>();
  state.is_exiting = true;
  if (os::process_is_ending() || has_inherited_opencl_work())
    return;
  std::lock_guard lock(state.mutex);
  for (handle queue : state.queues)
    api().finish(queue);
}

template <class Function>
void bind_extension(Function *&pointer, handle platform, const char *symbol) {
  pointer = reinterpret_cast<Function *>(api().get_extension(platform, symbol));
  if (!pointer)
    fail(errc::runtime, "its driver has no ", symbol);
}

} // namespace

const core_api &api() { return immortal<loader>(); }

std::string describe(result error) {
  switch (error) {
#define SCYTHE_CASE(constant, name, value)                                     \
  case cl::constant:                                                           \
    return #name;
    SCYTHE_OPENCL_ERRORS(SCYTHE_CASE)
#undef SCYTHE_CASE
  default:
    return concat(unnamed_error, error);
  }
}

result error_named_in(const char *message) noexcept {
#define SCYTHE_FIND(constant, name, value)                                     \
  if (std::strstr(message, #name))                                             \
    return cl::constant;
  SCYTHE_OPENCL_ERRORS(SCYTHE_FIND)
#undef SCYTHE_FIND
  const char *number = std::strstr(message, unnamed_error);
  return number ? std::strtol(number + sizeof unnamed_error - 1, nullptr, 10)
                : cl::success;
}

owned retained(handle object, result (*retain)(handle),
               result (*release)(handle)) {
  check(retain(object), "retain an OpenCL object");
  return {object, {release}};
}

void check(result outcome, const char *action) {
  if (outcome != cl::success)
    fail(errc::runtime, "cannot ", action, ": ", describe(outcome));
}

void guard_exit() { os::run_at_exit(finish_before_exit); }

bool is_exiting() { return immortal<exit_state>().is_exiting; }

void guard_shutdown() {
  os::run_at_exit([] {
    finish_before_exit();
    immortal<exit_state>().has_shut_down = true;
  });
}

bool has_shut_down() { return immortal<exit_state>().has_shut_down; }

void track_queue(handle queue) {
  auto &state = immortal<exit_state>();
  std::lock_guard lock(state.mutex);
  state.queues.insert(queue);
}

void untrack_queue(handle queue) {
  auto &state = immortal<exit_state>();
  std::lock_guard lock(state.mutex);
  state.queues.erase(state.queues.find(queue));
}

shared_context::shared_context(handle platform, handle existing)
    : platform_(platform), context_(existing) {
#define SCYTHE_BIND(member, symbol, type, parameters)                          \
  bind_extension(usm.member, platform, #symbol);
  SCYTHE_OPENCL_USM_API(SCYTHE_BIND)
#undef SCYTHE_BIND
  if (query_text(api().platform_info, platform, cl::platform_version) <
      "OpenCL 2.1")
    bind_extension(create_program, platform, "clCreateProgramWithILKHR");
  if (existing) {
    check(api().retain_context(existing), "retain a context");
    guard_exit();
  }
}

handle shared_context::get() {
  std::lock_guard lock(creating_);
  if (!context_) {
    const std::intptr_t properties[] = {
        cl::context_platform, reinterpret_cast<std::intptr_t>(platform_), 0};
    result outcome = cl::success;
    context_ =
        api().create_context(properties, devices_.size(), devices_.data(),
                             nullptr, nullptr, &outcome);
    check(outcome, "create an OpenCL context");
    guard_exit();
  }
  return context_;
}

} // namespace sycl::detail::opencl
