#include "src/queue_command.hpp"

#include "src/command_group.hpp"
#include "src/immortal.hpp"
#include "src/support.hpp"
#include "src/workers.hpp"

#include <sycl/handler.hpp>

namespace sycl {
namespace detail {

queue_command::queue_command(const erased_task &function) noexcept
    : role(function.source ? command_role::host_task : command_role::native),
      task(function) {
  if (task.source)
    ++task.source->unfinished;
}

queue_command::~queue_command() {
  if (task.object)
    task.destroy(task.object);
  if (task.source)
    --task.source->unfinished;
}

/// Barriers have no state, so all share one object and allocate nothing.
template <command_role Role>
static void set_barrier(command_group &group) {
  struct barrier : queue_command {
    barrier() : queue_command(Role) {}
  };
  group.set_queue_command({std::shared_ptr<void>(), &immortal<barrier>()});
}

} // namespace detail

void handler::ext_oneapi_barrier() {
  detail::set_barrier<detail::command_role::barrier>(*group_);
}

void handler::ext_oneapi_barrier(detail::event_span events) {
  detail::set_barrier<detail::command_role::partial_barrier>(*group_);
  depends_on(events);
}

void handler::set_task(const detail::erased_task &task) {
  auto command = std::make_shared<detail::queue_command>(task);
  if (local_bytes() != 0)
    detail::fail(errc::kernel_argument,
                 "a host task or native command has no work-groups, so its "
                 "command group cannot have a local_accessor");
  group_->set_queue_command(std::move(command));
}

} // namespace sycl
