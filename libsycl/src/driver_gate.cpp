#include "src/driver_gate.hpp"

#include "src/abandoned_work.hpp"
#include "src/immortal.hpp"
#include "src/lasting_thread.hpp"

#include <future>
#include <utility>

namespace sycl::detail {
namespace {

/// A driver that has no work answers in microseconds.
constexpr std::chrono::seconds patience_with_inherited_work{1};

class postponed_releases {
public:
  void add(std::function<void()> release) {
    std::lock_guard lock(mutex_);
    releases_.push_back(std::move(release));
    has_any_ = true;
  }

  void run() {
    if (!has_any_)
      return;
    std::unique_lock lock(mutex_);
    auto taken = std::exchange(releases_, {});
    has_any_ = false;
    lock.unlock();
    for (const auto &release : taken)
      release();
  }

private:
  os::mutex mutex_;
  std::vector<std::function<void()>> releases_;
  std::atomic<bool> has_any_ = false;
};

std::atomic<const driver_gate *> opencl_gates = nullptr;

} // namespace

driver_gate &driver_gate::for_gpu_driver() { return *new driver_gate; }

driver_gate &driver_gate::for_opencl_driver(bool is_for_cpus) {
  auto *gate = new driver_gate;
  gate->survives_if_idle_ = is_for_cpus;
  gate->unfinished_ = std::make_shared<stream_progress::counter>(0);
  gate->next_ = opencl_gates;
  opencl_gates = gate;
  return *gate;
}

void driver_gate::postpone(std::function<void()> release) {
  immortal<postponed_releases>().add(std::move(release));
}

void driver_gate::run_postponed_releases() {
  immortal<postponed_releases>().run();
}

std::shared_ptr<stream_progress> driver_gate::track(stream &added) {
  if (!unfinished_)
    return nullptr;
  std::lock_guard lock(streams_mutex_);
  return streams_[&added] = std::make_shared<stream_progress>(unfinished_);
}

void driver_gate::untrack(stream &leaving) {
  std::lock_guard lock(streams_mutex_);
  streams_.erase(&leaving);
}

bool driver_gate::any_has_inherited_work() {
  for (const driver_gate *gate = opencl_gates; gate; gate = gate->next_)
    if (gate->has_inherited_work())
      return true;
  return false;
}

bool driver_gate::has_inherited_work() const {
  // In this order, as another thread may claim the driver and add work.
  return *unfinished_ != 0 && used_at_depth_ < os::fork_depth;
}

bool driver_gate::is_left_behind() const {
  return survives_if_idle_ ? has_inherited_work()
                           : used_at_depth_ < os::fork_depth;
}

void driver_gate::claim() {
  if (survives_if_idle_ && has_inherited_work())
    await_inherited_work();
  if (is_left_behind())
    refuse_in_child(survives_if_idle_
                        ? "while the device's driver was running commands"
                        : "from one that had used the device's driver, which "
                          "does not survive that");
  used_at_depth_ = os::fork_depth;
  if (unfinished_)
    os::shorten_exit_of_children(any_has_inherited_work);
}

/// Commands that nothing waited for may have ended all the same. Only the
/// driver knows, and if they have not it never answers, so another thread asks.
void driver_gate::await_inherited_work() {
  std::lock_guard lock(awaiting_);
  if (std::exchange(awaited_at_depth_, os::fork_depth) == os::fork_depth)
    return;
  std::unique_lock listing(streams_mutex_);
  auto all = streams_;
  listing.unlock();
  // No stream is released, or gets a command, until the last note.
  auto ask = std::make_shared<std::packaged_task<void()>>([all] {
    std::vector<stream_progress::mark> ends;
    for (const auto &[commands, progress] : all) {
      ends.push_back(progress->now());
      commands->synchronize();
    }
    for (const stream_progress::mark &end : ends)
      end.note_reached();
  });
  std::future<void> answer = ask->get_future();
  start_lasting_thread([ask] { (*ask)(); });
  answer.wait_for(patience_with_inherited_work);
}

} // namespace sycl::detail
