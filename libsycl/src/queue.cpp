#include "src/queue_impl.hpp"

#include <sycl/queue.hpp>

namespace sycl {

using detail::command_group;
using detail::impl_access;

/// \p describe sets the command.
template <class Describe>
static event submit_to(detail::queue_impl &target, detail::event_span after,
                       Describe describe) {
  command_group group(target.context(), target.device());
  group.depend_on(after);
  describe(group);
  return impl_access::make<event>(target.submit(group));
}

std::shared_ptr<detail::queue_impl>
queue::create(const context *ctx, const device &dev,
              const async_handler &on_error, detail::property_set properties) {
  detail::device_impl &target = *impl_access::get(dev);
  std::shared_ptr<detail::context_impl> owner =
      ctx ? impl_access::get(*ctx) : detail::default_context(*target.platform);
  owner->require_member(target);
  return std::make_shared<detail::queue_impl>(std::move(owner), target,
                                              on_error, properties);
}

backend queue::get_backend() const noexcept {
  return impl_->device().platform->id;
}

context queue::get_context() const {
  return impl_access::make<context>(impl_->context());
}

device queue::get_device() const {
  return impl_access::make<device>(&impl_->device());
}

void queue::wait() { impl_->wait(); }

void queue::wait_and_throw() {
  wait();
  throw_asynchronous();
}

void queue::throw_asynchronous() { impl_->report_errors(); }

event queue::submit_erased(void (*call)(void *, handler &), void *function) {
  return submit_to(*impl_, {}, [&](command_group &group) {
    handler cgh(group);
    call(function, cgh);
    group.place_arguments();
  });
}

event queue::submit_kernel(const detail::kernel_launch &launch, events after) {
  return submit_to(*impl_, after,
                   [&](command_group &group) { group.set_kernel(launch); });
}

event queue::memcpy(void *destination, const void *source, std::size_t bytes,
                    events after) {
  return submit_to(*impl_, after, [&](command_group &group) {
    group.set_copy({destination, bytes}, {source, bytes});
  });
}

event queue::prefetch(const void *pointer, std::size_t bytes, events after) {
  return submit_to(*impl_, after, [&](command_group &group) {
    group.set_prefetch(pointer, bytes);
  });
}

event queue::submit_fill(void *destination, const void *pattern,
                         std::size_t pattern_size, std::size_t count,
                         events after) {
  return submit_to(*impl_, after, [&](command_group &group) {
    group.set_fill({destination, count * pattern_size}, pattern, pattern_size);
  });
}

} // namespace sycl
