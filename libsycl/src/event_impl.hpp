// What a sycl::event refers to, and how commands refer to one another.

#ifndef LIBSYCL_SRC_EVENT_IMPL_HPP
#define LIBSYCL_SRC_EVENT_IMPL_HPP

#include "src/timeline.hpp"

#include <atomic>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <thread>
#include <vector>

namespace sycl::detail {

class queue_impl;

/// Ties a stream's clock to the host's.
struct time_origin {
  std::unique_ptr<marker> point;
  std::int64_t host_time;
};

struct command_times {
  std::shared_ptr<const time_origin> origin;
  std::int64_t submitted = 0;
  std::unique_ptr<marker> start;
  std::unique_ptr<marker> end;
};

/// A command, or the life of a host accessor.
struct event_impl {
  explicit event_impl(bool is_held_back) : held_back(is_held_back) {}

  /// While set, the work is in no stream, and the other members may change. See
  /// deferral.hpp.
  std::atomic<bool> held_back;
  position where;
  std::unique_ptr<command_times> times;

  /// For a host accessor, the thread that made it.
  std::thread::id maker;
  /// For a command, those that held it back, directly or not.
  std::vector<std::shared_ptr<const event_impl>> host_accesses;

  std::weak_ptr<queue_impl> queue;
  backend origin = backend::opencl;
};

/// Work to wait for. It refers to an event only while that is held back, so
/// that a queue can tell whether the user keeps an event.
class dependency {
public:
  explicit dependency(position where) : where_(std::move(where)) {}
  explicit dependency(std::shared_ptr<event_impl> event)
      : pending_(std::move(event)) {}

  bool is_issued() {
    if (pending_ && !pending_->held_back.load(std::memory_order_acquire)) {
      where_ = pending_->where;
      pending_.reset();
    }
    return !pending_;
  }

  void wait_until_issued();
  /// Adds the live host accessors that hold the work back.
  void list_host_accesses(
      std::vector<std::shared_ptr<const event_impl>> &accesses) const;

  /// Valid once it is issued.
  const position &where() const { return where_; }

private:
  position where_;
  std::shared_ptr<event_impl> pending_;
};

using dependency_list = std::pmr::vector<dependency>;

} // namespace sycl::detail

#endif
