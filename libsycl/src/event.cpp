#include "src/deferral.hpp"
#include "src/event_impl.hpp"
#include "src/queue_impl.hpp"
#include "src/support.hpp"

#include <sycl/event.hpp>

#include <algorithm>
#include <iterator>

namespace sycl {
namespace detail {

void dependency::wait_until_issued() {
  while (!is_issued())
    wait_for_release(*pending_);
}

void dependency::list_host_accesses(
    std::vector<std::shared_ptr<const event_impl>> &accesses) const {
  auto add = [&](const std::shared_ptr<const event_impl> &access) {
    if (access->held_back &&
        std::count(accesses.begin(), accesses.end(), access) == 0)
      accesses.push_back(access);
  };
  if (!pending_)
    return;
  if (pending_->maker != std::thread::id())
    add(pending_);
  std::for_each(pending_->host_accesses.begin(), pending_->host_accesses.end(),
                add);
}

static const command_times &times_of(const std::shared_ptr<event_impl> &event) {
  if (event)
    wait_for_release(*event);
  if (!event || !event->times)
    fail(errc::invalid,
         "the event has no profiling information; construct its queue with "
         "property::queue::enable_profiling");
  return *event->times;
}

} // namespace detail

backend event::get_backend() const noexcept {
  return impl_ ? impl_->origin : backend::ext_oneapi_native_cpu;
}

void event::wait() const {
  if (!impl_)
    return;
  detail::wait_for_release(*impl_);
  impl_->where.wait();
}

void event::wait_and_throw() const {
  wait();
  if (auto owner = impl_ ? impl_->queue.lock() : nullptr)
    owner->report_errors();
}

void event::wait(detail::event_span events) {
  // Last first: one wait then covers the earlier commands of the same queue.
  std::for_each(std::reverse_iterator(events.end()),
                std::reverse_iterator(events.begin()),
                [](const event &each) { each.wait(); });
}

void event::wait_and_throw(detail::event_span events) {
  wait(events);
  for (const event &each : events)
    each.wait_and_throw();
}

info::event_command_status event::status() const {
  bool ended = !impl_ || (!impl_->held_back && impl_->where.has_ended());
  return ended ? info::event_command_status::complete
               : info::event_command_status::submitted;
}

std::uint64_t event::submit_time() const {
  return detail::times_of(impl_).submitted;
}

std::uint64_t event::start_time() const {
  const detail::command_times &times = detail::times_of(impl_);
  times.start->wait();
  // The device's clock drifts from the host's.
  return std::max(times.submitted,
                  times.origin->host_time +
                      times.start->nanoseconds_since(*times.origin->point));
}

std::uint64_t event::end_time() const {
  const detail::command_times &times = detail::times_of(impl_);
  times.end->wait();
  return start_time() + times.end->nanoseconds_since(*times.start);
}

} // namespace sycl
