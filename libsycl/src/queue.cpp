#include "src/abandoned_work.hpp"
#include "src/queue_impl.hpp"
#include "src/support.hpp"
#include "src/trace.hpp"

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

static detail::stream_priority priority_in(detail::property_set properties) {
  namespace wanted = ext::oneapi::property::queue;
  switch (properties &
          (wanted::priority_low::bit | wanted::priority_normal::bit |
           wanted::priority_high::bit)) {
  case 0:
  case wanted::priority_normal::bit:
    return detail::stream_priority::normal;
  case wanted::priority_low::bit:
    return detail::stream_priority::low;
  case wanted::priority_high::bit:
    return detail::stream_priority::high;
  default:
    detail::fail(errc::invalid, "a queue takes at most one of priority_low, "
                                "priority_normal and priority_high");
  }
}

/// Whether another device might take what was refused with \p error.
static bool is_about_the_device(const exception &error) {
  for (errc code : {errc::runtime, errc::kernel, errc::nd_range, errc::build,
                    errc::memory_allocation, errc::feature_not_supported,
                    errc::kernel_not_supported})
    if (error.code() == code)
      return true;
  return false;
}

std::shared_ptr<detail::queue_impl>
queue::create(const context *ctx, const device &dev,
              const async_handler &on_error, detail::property_set properties) {
  detail::device_impl &target = *impl_access::get(dev);
  std::shared_ptr<detail::context_impl> owner =
      ctx ? impl_access::get(*ctx) : detail::default_context(*target.platform);
  owner->require_member(target);
  bool is_timed = (properties & property::queue::enable_profiling::bit) != 0;
  if (is_timed &&
      (properties & ext::oneapi::property::queue::discard_events::bit) != 0)
    detail::fail(errc::invalid, "a queue cannot have both discard_events and "
                                "enable_profiling, which needs its events");
  detail::device_impl &runner = owner->runner_of(target);
  return detail::queue_impl::create(
      std::move(owner), runner,
      runner.make_stream(is_timed || detail::is_tracing(),
                         priority_in(properties)),
      on_error, properties);
}

backend queue::get_backend() const noexcept {
  return impl_->device().platform->id;
}

context queue::get_context() const {
  return impl_access::make<context>(impl_->context());
}

device queue::get_device() const {
  return impl_access::make<device>(
      &impl_->context()->device_run_by(impl_->device()));
}

void queue::wait() {
  detail::wait_unless_abandoned_at_exit([&] { impl_->wait(); });
}

void queue::wait_and_throw() {
  impl_->errors().catch_device_failure([&] { wait(); });
  throw_asynchronous();
}

void queue::throw_asynchronous() { impl_->errors().report(); }

bool queue::khr_empty() const { return impl_->is_idle(); }

event queue::submit_erased(void (*call)(void *, handler &), void *function) {
  return submit_to(*impl_, {}, [&](command_group &group) {
    handler cgh(group);
    call(function, cgh);
    group.place_arguments();
  });
}

event queue::submit_erased(void (*call)(void *, handler &), void *function,
                           const queue &secondary) {
  try {
    return submit_erased(call, function);
  } catch (const exception &error) {
    if (secondary == *this || !is_about_the_device(error))
      throw;
    if (impl_->errors().has_handler())
      impl_->errors().add(std::current_exception());
  }
  return queue(secondary).submit_erased(call, function);
}

event queue::ext_oneapi_submit_barrier() {
  return submit([](handler &cgh) { cgh.ext_oneapi_barrier(); });
}

event queue::ext_oneapi_submit_barrier(events after) {
  return submit([&](handler &cgh) { cgh.ext_oneapi_barrier(after); });
}

event queue::submit_kernel(const detail::kernel_launch &launch, events after) {
  if (after.empty())
    if (auto launched = impl_->try_direct_launch(launch))
      return impl_access::make<event>(std::move(launched));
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
