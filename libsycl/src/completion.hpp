// Work for the host that must follow a command, such as printing its output.

#ifndef LIBSYCL_SRC_COMPLETION_HPP
#define LIBSYCL_SRC_COMPLETION_HPP

#include "src/per_process.hpp"

#include <functional>
#include <mutex>
#include <utility>

namespace sycl::detail {

/// Run by the first thread to learn that the command has ended or failed, and
/// before any wait for the command returns. That thread may have locked queues
/// and buffers, so the action must use neither, and must not throw.
class completion {
public:
  explicit completion(std::function<void()> action)
      : action_(std::move(action)) {}

  /// A second caller waits for the first. A forked process leaves it to the
  /// parent.
  void run() noexcept {
    if (made_.is_inherited())
      return;
    std::lock_guard lock(mutex_);
    if (action_)
      std::exchange(action_, nullptr)();
  }

private:
  const process_stamp made_;
  os::mutex mutex_;
  std::function<void()> action_;
};

} // namespace sycl::detail

#endif
