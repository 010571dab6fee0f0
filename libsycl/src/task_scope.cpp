#include "src/task_scope.hpp"

#include "src/interop.hpp"

#include <algorithm>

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

void *task_scope::give_memory(accessor_reference view, bool writes) {
  const memory_region memory = group_.device_memory_of(view);
  void *start = const_cast<void *>(memory.start);
  if (device().platform->id != backend::opencl)
    return start;

  auto found =
      std::find_if(mirrors_.begin(), mirrors_.end(), [&](const mirror &each) {
        return each.original == start && each.object.bytes() == memory.bytes();
      });
  if (found == mirrors_.end()) {
    opencl::memory_object object(device().native_context(), memory.bytes());
    auto fill = [&](stream &target) { object.write(target, start); };
    // A host task may use it in any queue, and a native command only in this.
    if (entered_)
      fill(*entered_);
    else
      line_.wait(line_.enqueue(fill));
    found = mirrors_.insert(found, {start, std::move(object), false});
  }
  found->is_written |= writes;
  return found->object.native();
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

native_handle interop_handle::native_memory(backend wanted,
                                            detail::accessor_reference view,
                                            bool writes) const {
  require_backend(wanted, get_backend(), "queue");
  return to_handle(scope_->give_memory(view, writes));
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
