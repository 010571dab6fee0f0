#include "src/deferral.hpp"

#include "src/abandoned_work.hpp"
#include "src/os.hpp"
#include "src/support.hpp"
#include "src/workers.hpp"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <list>
#include <mutex>
#include <set>
#include <unordered_map>
#include <utility>

namespace sycl::detail {
namespace {

constexpr char held_back_at_exit[] =
    "the program is exiting, and a host_accessor or a host task that will "
    "never end holds a command back";

struct entry {
  std::unique_ptr<deferred_command> command;
  std::shared_ptr<event_impl> event;
  /// How many of its dependencies are known to be issued.
  std::size_t cleared = 0;
};
using entry_list = std::list<entry>;

bool is_held_back_by_this_thread(const event_impl &event) {
  return std::any_of(event.host_accesses.begin(), event.host_accesses.end(),
                     [](const auto &access) {
                       return access->held_back &&
                              access->maker == std::this_thread::get_id();
                     });
}

/// Each command waits for one event at a time, so that a release costs nothing
/// for the commands that it does not concern.
class waiting_room {
public:
  waiting_room() { os::watch_for_exit(); }

  /// Leaves in \p commands those that are ready.
  void admit(entry_list &commands) {
    std::lock_guard lock(mutex_);
    keep_unready(commands);
  }

  /// Appends the commands that this makes ready.
  void mark_released(event_impl &event, entry_list &ready) {
    std::lock_guard lock(mutex_);
    event.held_back.store(false, std::memory_order_release);
    if (!os::process_is_ending())
      changed_.notify_all();
    if (auto waiting = waiting_for_.extract(&event)) {
      keep_unready(waiting.mapped());
      ready.splice(ready.end(), waiting.mapped());
    }
  }

  void mark_started(event_impl &event) {
    std::lock_guard lock(mutex_);
    event.has_started = true;
    if (event.times && !os::process_is_ending())
      changed_.notify_all();
  }

  template <class Condition>
  void wait(const event_impl &event, Condition is_met) {
    if (os::process_is_ending())
      fail(errc::runtime, held_back_at_exit);
    std::unique_lock lock(mutex_);
    while (os::is_in_loader() && !is_met()) {
      lock.unlock();
      run_jobs_in_loader();
      lock.lock();
      changed_.wait_for(lock, poll_interval, is_met);
    }
    if (changed_.wait_for(lock, poll_interval, is_met))
      return;
    if (os::is_in_exit())
      return wait_during_exit(lock, is_met);
    job_blockage blocked;
    if (!changed_.wait_for(lock, accessor_patience, is_met) &&
        is_held_back_by_this_thread(event))
      warn(
          "a thread is waiting for a command that cannot start while the same "
          "thread's host_accessor lives; destroy the accessor before the wait");
    changed_.wait(lock, is_met);
  }

  void add_lingering(const timeline *line) {
    std::lock_guard lock(mutex_);
    lingering_.insert(line);
    has_lingering_ = true;
  }

  void remove_lingering(const timeline *line) {
    std::lock_guard lock(mutex_);
    lingering_.erase(lingering_.find(line));
    has_lingering_ = !lingering_.empty();
  }

  void wait_for_lingering(const timeline *line) {
    if (!has_lingering_ || os::is_in_loader())
      return;
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return lingering_.count(line) == 0; });
  }

private:
  /// exit destroys no local accessor, and does not return to its host task.
  template <class Condition>
  void wait_during_exit(std::unique_lock<os::mutex> &lock, Condition is_met) {
    while (!changed_.wait_for(lock, poll_interval, is_met)) {
      lock.unlock();
      if (jobs_are_stuck() && !is_met())
        throw abandoned_work(held_back_at_exit);
      lock.lock();
    }
  }

  void keep_unready(entry_list &commands) {
    for (auto next = commands.begin(); next != commands.end();) {
      auto current = next++;
      dependency_list &needs = current->command->dependencies();
      std::size_t &cleared = current->cleared;
      while (cleared < needs.size() && needs[cleared].is_issued())
        ++cleared;
      if (cleared == needs.size())
        continue;
      entry_list &others = waiting_for_[&needs[cleared].pending()];
      others.splice(others.end(), commands, current);
    }
  }

  os::mutex mutex_;
  std::condition_variable_any changed_;
  std::unordered_map<const event_impl *, entry_list> waiting_for_;
  /// Of the commands that were released before they were destroyed.
  std::multiset<const timeline *> lingering_;
  std::atomic<bool> has_lingering_ = false;
};

/// A command that has been issued, and that this thread is destroying.
struct conclusion {
  event_impl &event;
  entry_list &ready;
};
thread_local conclusion *current_conclusion = nullptr;

void issue_here(entry next, entry_list &ready) {
  next.command->issue(*next.event);
  conclusion ending{*next.event, ready};
  conclusion *outer = std::exchange(current_conclusion, &ending);
  next.command.reset();
  current_conclusion = outer;
  if (!next.event->held_back)
    per_process<waiting_room>().remove_lingering(next.event->where.line.get());
  per_process<waiting_room>().mark_released(*next.event, ready);
}

void issue_all(entry_list &ready);

class task_job final : public job {
public:
  explicit task_job(entry task) : task_(std::move(task)) {}

  void run() noexcept override {
    entry_list ready;
    issue_here(std::move(task_), ready);
    issue_all(ready);
  }

private:
  entry task_;
};

void issue_all(entry_list &ready) {
  while (!ready.empty()) {
    entry next = std::move(ready.front());
    ready.pop_front();
    next.command->prepare();
    task_source *source = next.command->source();
    if (source && can_use_workers(*source))
      run_on_worker(*source, std::make_unique<task_job>(std::move(next)));
    else
      issue_here(std::move(next), ready);
  }
}

template <class Condition>
void wait_until(const event_impl &event, Condition is_met) {
  if (is_met())
    return;
  refuse_if_inherited(event);
  // What a task has captured, a buffer for one, may wait in its destructor for
  // the task itself or for what follows it.
  auto &room = per_process<waiting_room>();
  if (conclusion *ending = current_conclusion) {
    if (ending->event.held_back)
      room.add_lingering(ending->event.where.line.get());
    room.mark_released(ending->event, ending->ready);
    issue_all(ending->ready);
  }
  if (!is_met())
    room.wait(event, is_met);
}

} // namespace

bool is_being_released_here(const event_impl &event) {
  return current_conclusion && &current_conclusion->event == &event;
}

void defer(std::unique_ptr<deferred_command> command,
           std::shared_ptr<event_impl> event) {
  entry_list ready;
  ready.push_back({std::move(command), std::move(event)});
  per_process<waiting_room>().admit(ready);
  issue_all(ready);
}

void release(event_impl &event) {
  entry_list ready;
  per_process<waiting_room>().mark_released(event, ready);
  issue_all(ready);
}

void mark_started(event_impl &event) {
  per_process<waiting_room>().mark_started(event);
}

void refuse_if_inherited(const event_impl &event) {
  if (event.made.is_inherited() && event.held_back &&
      event.maker != std::this_thread::get_id())
    refuse_in_child("before a host task, or a command that was held back, had "
                    "ended, and only the parent runs it");
}

void wait_for_release(const event_impl &event) {
  wait_until(event, [&] { return !event.held_back; });
}

void wait_for_captures(const timeline &line) {
  if (!current_conclusion)
    per_process<waiting_room>().wait_for_lingering(&line);
}

void wait_for_start(const event_impl &event) {
  wait_until(event, [&] { return event.has_started || !event.held_back; });
}

} // namespace sycl::detail
