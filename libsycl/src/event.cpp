#include "src/abandoned_work.hpp"
#include "src/async_errors.hpp"
#include "src/deferral.hpp"
#include "src/event_impl.hpp"
#include "src/support.hpp"

#include <sycl/device.hpp>
#include <sycl/event.hpp>

#include <algorithm>
#include <iterator>

namespace sycl {
namespace {

using detail::command_times;
using detail::event_impl;

const command_times &times_of(const std::shared_ptr<event_impl> &event) {
  if (!event || !event->times)
    detail::fail(errc::invalid,
                 "the event has no profiling information; construct its queue "
                 "with property::queue::enable_profiling");
  return *event->times;
}

void require_start(const command_times &times) {
  if (!times.start)
    detail::fail(errc::profiling, "the command failed before it started; "
                                  "call wait_and_throw to learn why");
}

} // namespace

std::shared_ptr<event_impl> event::create() {
  return std::make_shared<event_impl>(/*is_held_back=*/false);
}

backend event::get_backend() const noexcept {
  if (has_work(impl_))
    return impl_->where.line->device().platform->id;
  try {
    return device().get_backend();
  } catch (const exception &) {
    return backend::ext_oneapi_native_cpu;
  }
}

void event::list_dependencies(detail::list_sink<event> events) const {
  if (impl_)
    for (std::shared_ptr<event_impl> &each : impl_->predecessors.events())
      events.append(event(std::move(each)));
}

void event::wait() const {
  if (!has_work(impl_))
    return;
  detail::wait_unless_abandoned_at_exit([&] {
    detail::wait_for_release(*impl_);
    impl_->where.wait();
  });
}

void event::wait_and_throw() const {
  wait_and_throw(detail::event_span(*this));
}

// Last first: one wait then covers the earlier commands of the same queue.
template <class Action>
static void for_each_backwards(detail::event_span events, Action action) {
  std::for_each(std::reverse_iterator(events.end()),
                std::reverse_iterator(events.begin()), action);
}

void event::wait(detail::event_span events) {
  for_each_backwards(events, [](const event &each) { each.wait(); });
}

void event::wait_and_throw(detail::event_span events) {
  detail::async_errors::list sources;
  for_each_backwards(events, [&](const event &each) {
    auto errors =
        has_work(each.impl_) ? each.impl_->where.line->errors.lock() : nullptr;
    if (!errors)
      return each.wait();
    errors->catch_device_failure([&] { each.wait(); });
    detail::async_errors::list_with_upstream(errors, sources);
  });
  for (const auto &each : sources)
    each->report();
}

info::event_command_status event::status() const {
  using info::event_command_status;
  if (!has_work(impl_))
    return event_command_status::complete;
  detail::refuse_if_inherited(*impl_);
  if (!impl_->held_back && impl_->where.has_ended())
    return event_command_status::complete;
  return impl_->has_started ? event_command_status::running
                            : event_command_status::submitted;
}

std::uint64_t event::submit_time() const { return times_of(impl_).submitted; }

std::uint64_t event::start_time() const {
  const command_times &times = times_of(impl_);
  detail::wait_for_start(*impl_);
  if (impl_->has_started)
    return times.started_on_host;
  require_start(times);
  times.start->wait();
  // The device's clock drifts from the host's.
  return std::max(times.submitted,
                  times.origin->host_time +
                      times.start->nanoseconds_since(*times.origin->point));
}

std::uint64_t event::end_time() const {
  const command_times &times = times_of(impl_);
  detail::wait_for_release(*impl_);
  if (impl_->has_started)
    return times.ended_on_host;
  require_start(times);
  times.end->wait();
  return start_time() + times.end->nanoseconds_since(*times.start);
}

} // namespace sycl
