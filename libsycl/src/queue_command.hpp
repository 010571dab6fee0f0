// The commands that concern the queue more than the device.

#ifndef LIBSYCL_SRC_QUEUE_COMMAND_HPP
#define LIBSYCL_SRC_QUEUE_COMMAND_HPP

#include <sycl/host_task.hpp>

namespace sycl::detail {

enum class command_role {
  /// Any command that is no queue_command.
  ordinary,
  /// Later commands follow it.
  partial_barrier,
  /// It also follows all earlier ones.
  barrier,
  host_task,
  /// A function that enqueues commands of the back end.
  native,
};

inline bool is_barrier(command_role role) {
  return role == command_role::barrier || role == command_role::partial_barrier;
}

class queue_command {
public:
  explicit queue_command(command_role barrier) : role(barrier) {}
  /// Takes over the function object.
  explicit queue_command(const erased_task &function) noexcept;
  queue_command(const queue_command &) = delete;
  queue_command &operator=(const queue_command &) = delete;
  ~queue_command();

  const command_role role;
  const erased_task task = {};
};

} // namespace sycl::detail

#endif
