// Which of a queue's earlier commands a new one must follow, besides those that
// are before it in the stream.

#ifndef LIBSYCL_SRC_QUEUE_ORDER_HPP
#define LIBSYCL_SRC_QUEUE_ORDER_HPP

#include "src/event_impl.hpp"
#include "src/queue_command.hpp"

#include <cstddef>
#include <optional>
#include <vector>

namespace sycl::detail {

/// The queue's mutex guards it.
class queue_order {
public:
  explicit queue_order(bool in_order) : is_in_order(in_order) {}

  void add_dependencies(command_role role, dependency_list &dependencies);
  /// Whether a kernel may enter the stream now.
  bool is_open() { return !gate_ || gate_->is_issued(); }
  /// The commands that are held back, less some that the others follow.
  dependency_list held_back();
  bool may_hold_back() const { return !held_back_.empty(); }

  void note_issued(command_role role, const position &where) {
    if (!is_in_order && is_barrier(role))
      gate_.emplace(where);
  }
  void note_held_back(command_role role, const dependency &command);

  const bool is_in_order;

private:
  void forget_issued();

  /// Some may have been issued since. Each keeps its event.
  std::vector<dependency> held_back_;
  std::size_t next_sweep_size_ = 0;
  /// What all later commands follow: the last barrier or, in order, the last
  /// command that was held back.
  std::optional<dependency> gate_;
};

} // namespace sycl::detail

#endif
