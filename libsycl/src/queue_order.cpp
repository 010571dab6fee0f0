#include "src/queue_order.hpp"

#include "src/support.hpp"

namespace sycl::detail {

void queue_order::forget_issued() {
  // is_issued() holds early for the thread that destroys a task's captures, but
  // other threads must still wait for that.
  erase_where(held_back_,
              [](const dependency &each) { return !each.pending().held_back; });
  // Doubling keeps the cost low while many are held back.
  next_sweep_size_ = 2 * held_back_.size();
}

dependency_list queue_order::held_back() {
  forget_issued();
  return {held_back_.begin(), held_back_.end()};
}

void queue_order::add_dependencies(command_role role,
                                   dependency_list &dependencies) {
  if (role == command_role::barrier) {
    forget_issued();
    dependencies.insert(dependencies.end(), held_back_.begin(),
                        held_back_.end());
  }
  // Once the gate is in the stream, only a host task could overtake it.
  if (gate_ && (!is_open() || role == command_role::host_task))
    dependencies.push_back(*gate_);
}

void queue_order::note_held_back(command_role role, const dependency &command) {
  if (is_in_order || role == command_role::barrier)
    held_back_.clear();
  else if (held_back_.size() > next_sweep_size_)
    forget_issued();
  held_back_.push_back(command);
  if (is_in_order || is_barrier(role))
    gate_ = command;
}

} // namespace sycl::detail
