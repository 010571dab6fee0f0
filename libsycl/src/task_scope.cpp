#include "src/task_scope.hpp"

#include "src/interop.hpp"

namespace sycl {
namespace detail {

std::exception_ptr task_scope::run(const erased_task &task) noexcept {
  try {
    device().direct_thread();
    task.call(task.object, impl_access::make<interop_handle>(*this));
    return nullptr;
  } catch (...) {
    return std::current_exception();
  }
}

void *task_scope::give_stream() {
  has_given_stream_ = true;
  return line_.native_stream();
}

void task_scope::return_memory(stream &target) {
  for (const mirror &each : mirrors_)
    if (each.is_written)
      each.object.read(target, each.original);
}

} // namespace detail

using detail::native_handle;
using detail::require_backend;
using detail::to_handle;

backend interop_handle::get_backend() const noexcept {
  return scope_->device().platform->id;
}

native_handle interop_handle::native_queue(backend wanted) const {
  require_backend(wanted, get_backend(), "queue");
  return to_handle(scope_->give_stream());
}

native_handle interop_handle::native_device(backend wanted) const {
  require_backend(wanted, get_backend(), "queue");
  return scope_->device().native_device();
}

native_handle interop_handle::native_context(backend wanted) const {
  require_backend(wanted, get_backend(), "queue");
  return to_handle(scope_->device().native_context());
}

} // namespace sycl
