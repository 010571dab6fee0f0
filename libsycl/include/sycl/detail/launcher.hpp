// The first parameter of the enqueue functions.

#ifndef SYCL_DETAIL_LAUNCHER_HPP
#define SYCL_DETAIL_LAUNCHER_HPP

#include <sycl/detail/kernel_launch.hpp>
#include <sycl/handler.hpp>
#include <sycl/queue.hpp>

namespace sycl::detail {

/// Gives a queue and a handler one way to take a command.
class launcher {
public:
  launcher(const queue &target) noexcept : queue_(&target) {}
  launcher(handler &target) noexcept : handler_(&target) {}

  void launch(kernel_launch &work) const {
    if (handler_) {
      work.local_bytes = handler_->local_bytes();
      handler_->set_kernel(work);
    } else {
      mutable_queue().submit_kernel(work, {});
    }
  }

  /// Calls \p commands with the handler, or with that of a new command group.
  template <class Commands>
  void run(Commands commands) const {
    if (handler_)
      commands(*handler_);
    else
      mutable_queue().submit(commands);
  }

private:
  /// The extension takes a copy, which refers to the same queue.
  queue &mutable_queue() const noexcept { return *const_cast<queue *>(queue_); }

  const queue *queue_ = nullptr;
  handler *handler_ = nullptr;
};

} // namespace sycl::detail

#endif
