// What a sycl::queue refers to. Every queue is one in-order stream; out of
// order means only that a command may overtake a command that is held back.

#ifndef LIBSYCL_SRC_QUEUE_IMPL_HPP
#define LIBSYCL_SRC_QUEUE_IMPL_HPP

#include "src/async_errors.hpp"
#include "src/command_group.hpp"
#include "src/context_impl.hpp"
#include "src/event_impl.hpp"
#include "src/executor.hpp"
#include "src/os.hpp"
#include "src/queue_order.hpp"

#include <sycl/exception.hpp>
#include <sycl/properties.hpp>

#include <memory>
#include <optional>

namespace sycl::detail {

class queue_impl : public std::enable_shared_from_this<queue_impl> {
public:
  /// \p dev is a device of \p ctx, and \p commands a stream of it.
  static std::shared_ptr<queue_impl> create(std::shared_ptr<context_impl> ctx,
                                            device_impl &dev,
                                            std::unique_ptr<stream> commands,
                                            const async_handler &on_error,
                                            property_set properties);
  /// Use create().
  queue_impl(std::shared_ptr<context_impl> ctx, std::shared_ptr<timeline> line,
             const async_handler &on_error, property_set properties);
  ~queue_impl();

  const std::shared_ptr<context_impl> &context() const { return context_; }
  device_impl &device() const { return timeline_->device(); }
  timeline &line() const { return *timeline_; }
  async_errors &errors() { return errors_; }

  std::shared_ptr<event_impl> submit(command_group &group);
  /// Submits a kernel that depends on no event, with no command group and no
  /// copy of its function object. Null if it needs either.
  std::shared_ptr<event_impl> try_direct_launch(const kernel_launch &launch);
  void wait();
  bool is_idle();

private:
  class deferred_group;

  // These need the queue's mutex, and those of the group's buffers.
  std::shared_ptr<event_impl> make_event(bool held_back) const;
  /// Gives last_event_, which it makes one that can stand for the next command.
  std::shared_ptr<event_impl> renew_last_event();
  void describe(command_group &group, event_impl &event) const;
  std::shared_ptr<event_impl> submit_now(command_group &group);
  std::shared_ptr<event_impl> hold_back(command_group &group);
  void issue(command_group &group, event_impl &event);
  void run_in_stream(const command_group &group, stream &target);
  void run_traced(const command_group &group, stream &target);

  /// Empty, which costs less than a list, if none is.
  std::optional<dependency_list> held_back();
  void note_upstream(const command_group &group);
  void run_host_task(command_group &group, event_impl &event);

  const std::shared_ptr<context_impl> context_;
  async_errors errors_;
  const std::shared_ptr<timeline> timeline_;
  /// Set if the queue profiles.
  std::shared_ptr<const time_origin> time_origin_;

  os::mutex mutex_;
  executor executor_;
  /// Used again for the next command unless the user has kept it.
  std::shared_ptr<event_impl> last_event_;
  queue_order order_;
};

} // namespace sycl::detail

#endif
