// What a sycl::queue refers to. Every queue is one in-order stream; out of
// order means only that a command may overtake a deferred one.

#ifndef LIBSYCL_SRC_QUEUE_IMPL_HPP
#define LIBSYCL_SRC_QUEUE_IMPL_HPP

#include "src/command_group.hpp"
#include "src/context_impl.hpp"
#include "src/event_impl.hpp"
#include "src/executor.hpp"
#include "src/os.hpp"

#include <sycl/exception.hpp>
#include <sycl/properties.hpp>

#include <deque>
#include <exception>
#include <memory>
#include <mutex>
#include <vector>

namespace sycl::detail {

class queue_impl : public std::enable_shared_from_this<queue_impl> {
public:
  queue_impl(std::shared_ptr<context_impl> ctx, device_impl &dev,
             async_handler on_error, property_set properties);
  ~queue_impl();

  const std::shared_ptr<context_impl> &context() const { return context_; }
  device_impl &device() const { return timeline_->device(); }

  std::shared_ptr<event_impl> submit(command_group &group);
  void wait();
  /// Passes asynchronous errors to the handler.
  void report_errors();

private:
  class deferred_group;

  // These need the queue's mutex, and those of the group's buffers.
  std::shared_ptr<event_impl> make_event(bool held_back);
  std::shared_ptr<event_impl> submit_now(command_group &group);
  std::shared_ptr<event_impl> hold_back(command_group &group);
  void issue(command_group &group, event_impl &event, std::int64_t submitted);
  std::int64_t submission_time() const;

  const std::shared_ptr<context_impl> context_;
  const async_handler on_error_;
  const bool in_order_;
  const std::shared_ptr<timeline> timeline_;
  /// Set if the queue profiles.
  std::shared_ptr<const time_origin> time_origin_;

  os::mutex mutex_;
  executor executor_;
  /// Used again for the next command unless the user has kept it.
  std::shared_ptr<event_impl> last_event_;
  /// Oldest first. Some may have been issued since.
  std::deque<dependency> deferred_;
  std::vector<std::exception_ptr> errors_;
};

} // namespace sycl::detail

#endif
