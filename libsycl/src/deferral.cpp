#include "src/deferral.hpp"

#include "src/support.hpp"

#include <algorithm>
#include <condition_variable>
#include <list>
#include <mutex>

namespace sycl::detail {
namespace {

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
    released_.notify_all();
  }

  void wait(const event_impl &event) {
    std::unique_lock lock(mutex_);
    released_.wait(lock, [&] { return !event.held_back; });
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

  std::mutex mutex_;
  std::condition_variable released_;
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
