#include "src/deferral.hpp"

#include "src/os.hpp"
#include "src/support.hpp"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <list>
#include <mutex>

namespace sycl::detail {
namespace {

/// Time for another thread to destroy an accessor that was handed to it.
constexpr std::chrono::seconds patience{1};

bool is_held_back_by_this_thread(const event_impl &event) {
  return std::any_of(event.host_accesses.begin(), event.host_accesses.end(),
                     [](const auto &access) {
                       return access->held_back &&
                              access->maker == std::this_thread::get_id();
                     });
}

class waiting_room {
public:
  struct entry {
    std::unique_ptr<deferred_command> command;
    std::shared_ptr<event_impl> event;
  };

  void add(entry waiting) {
    std::lock_guard lock(mutex_);
    entries_.push_back(std::move(waiting));
  }

  void mark_released(event_impl &event) {
    std::lock_guard lock(mutex_);
    event.held_back.store(false, std::memory_order_release);
    if (!os::process_is_ending())
      released_.notify_all();
  }

  void wait(const event_impl &event) {
    if (os::process_is_ending())
      fail(errc::runtime, "the program is exiting, and a host_accessor that "
                          "will never be destroyed holds a command back");
    std::unique_lock lock(mutex_);
    auto is_released = [&] { return !event.held_back; };
    if (!released_.wait_for(lock, patience, is_released) &&
        is_held_back_by_this_thread(event))
      warn(
          "a thread is waiting for a command that cannot start while the same "
          "thread's host_accessor lives; destroy the accessor before the wait");
    released_.wait(lock, is_released);
  }

  void issue_ready_commands() {
    for (entry next = take_ready(); next.command; next = take_ready()) {
      next.command->issue(*next.event);
      mark_released(*next.event);
    }
  }

private:
  entry take_ready() {
    std::lock_guard lock(mutex_);
    auto ready =
        std::find_if(entries_.begin(), entries_.end(),
                     [](entry &each) { return each.command->is_ready(); });
    if (ready == entries_.end())
      return {};
    entry taken = std::move(*ready);
    entries_.erase(ready);
    return taken;
  }

  os::mutex mutex_;
  std::condition_variable_any released_;
  std::list<entry> entries_;
};

} // namespace

void defer(std::unique_ptr<deferred_command> command,
           std::shared_ptr<event_impl> event) {
  auto &room = immortal<waiting_room>();
  room.add({std::move(command), std::move(event)});
  // Another thread may have released the dependency since it was checked.
  room.issue_ready_commands();
}

void release(event_impl &event) {
  auto &room = immortal<waiting_room>();
  room.mark_released(event);
  room.issue_ready_commands();
}

void wait_for_release(const event_impl &event) {
  if (event.held_back.load(std::memory_order_acquire))
    immortal<waiting_room>().wait(event);
}

} // namespace sycl::detail
