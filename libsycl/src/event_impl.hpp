// What a sycl::event refers to, and how commands refer to one another.

#ifndef LIBSYCL_SRC_EVENT_IMPL_HPP
#define LIBSYCL_SRC_EVENT_IMPL_HPP

#include "src/per_process.hpp"
#include "src/timeline.hpp"

#include <atomic>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <thread>
#include <vector>

namespace sycl::detail {

class dependency;
struct event_impl;

using dependency_list = std::pmr::vector<dependency>;

/// Ties a stream's clock to the host's.
struct time_origin {
  std::unique_ptr<marker> point;
  std::int64_t host_time;
};

struct command_times {
  std::shared_ptr<const time_origin> origin;
  std::int64_t submitted = 0;
  /// For a command in a stream.
  std::unique_ptr<marker> start;
  std::unique_ptr<marker> end;
  /// For a host task.
  std::int64_t started_on_host = 0;
  std::int64_t ended_on_host = 0;
};

/// The commands that one depends on and that had not ended. It owns no event
/// that has been issued, or a chain of commands would keep all its events.
class predecessor_list {
public:
  /// Call before the event is handed out.
  void record(dependency_list &dependencies);
  void clear() { entries_.clear(); }
  /// Call when those that were held back have been issued.
  void update(dependency_list &dependencies);
  std::vector<std::shared_ptr<event_impl>> events() const;

private:
  struct predecessor {
    position where;
    std::weak_ptr<event_impl> event;
    /// The same, if `where` is not known yet.
    std::shared_ptr<event_impl> held_back;
  };
  std::vector<predecessor> entries_;
};

/// A command, or the life of a host accessor.
struct event_impl {
  explicit event_impl(bool is_held_back) : held_back(is_held_back) {}

  /// While set, the work is in no stream, and the ticket and the times of start
  /// and end may change. See deferral.hpp.
  std::atomic<bool> held_back;
  /// Set once a host task has started.
  std::atomic<bool> has_started = false;
  /// Set if others may know the event by its address, so that it can never
  /// stand for a later command.
  std::atomic<bool> is_referred_to = false;

  const process_stamp made;
  position where;
  /// Set if the queue profiles.
  std::unique_ptr<command_times> times;
  /// Empty in an in-order queue.
  predecessor_list predecessors;
  /// What get_native gave, which lives as long as the event. Use the atomic
  /// functions.
  std::shared_ptr<marker> exposed;

  /// For a host accessor, the thread that made it.
  std::thread::id maker;
  /// For a command, those that held it back, directly or not.
  std::vector<std::shared_ptr<const event_impl>> host_accesses;
};

/// False for a default-constructed event, which older programs leave null.
inline bool has_work(const std::shared_ptr<event_impl> &event) {
  return event && event->where.line;
}

/// Whether this thread is about to release the event, whose members are final.
bool is_being_released_here(const event_impl &event);

/// Work to wait for. It owns an event only while that is held back, so that a
/// queue can tell whether the user keeps an event.
class dependency {
public:
  explicit dependency(position where) : where_(std::move(where)) {}
  explicit dependency(std::shared_ptr<event_impl> event)
      : pending_(std::move(event)), event_(pending_) {
    pending_->is_referred_to.store(true, std::memory_order_relaxed);
  }

  bool is_issued() {
    if (pending_ && (!pending_->held_back.load(std::memory_order_acquire) ||
                     is_being_released_here(*pending_))) {
      where_ = pending_->where;
      pending_.reset();
    }
    return !pending_;
  }

  void wait_until_issued();
  /// Adds the live host accessors that hold the work back.
  void list_host_accesses(
      std::vector<std::shared_ptr<const event_impl>> &accesses) const;

  /// Of the command's queue, whether or not it is issued.
  const timeline *line() const {
    return (pending_ ? pending_->where : where_).line.get();
  }
  /// Valid once it is issued.
  const position &where() const { return where_; }
  /// Valid until then.
  const event_impl &pending() const { return *pending_; }

private:
  friend predecessor_list;

  position where_;
  std::shared_ptr<event_impl> pending_;
  std::weak_ptr<event_impl> event_;
};

} // namespace sycl::detail

#endif
