#include "backends/opencl/opencl_exit.hpp"

#include "backends/opencl/opencl_driver.hpp"
#include "src/driver_gate.hpp"
#include "src/host_work.hpp"
#include "src/immortal.hpp"
#include "src/os.hpp"
#include "src/support.hpp"

#include <atomic>
#include <set>

namespace sycl::detail::opencl {
namespace {

struct exit_state {
  std::atomic<bool> is_exiting = false;
  std::atomic<bool> has_shut_down = false;
  os::table_mutex mutex;
  /// The user may make several SYCL queues from one.
  std::multiset<handle> queues;
};

void finish_before_exit() {
  finish_host_work();
  auto &state = immortal<exit_state>();
  state.is_exiting = true;
  if (os::process_is_ending() || driver_gate::any_has_inherited_work())
    return;
  std::lock_guard lock(state.mutex);
  for (handle queue : state.queues)
    api().finish(queue);
}

} // namespace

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

} // namespace sycl::detail::opencl
