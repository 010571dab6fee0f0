#include "src/queue_impl.hpp"

#include "src/deferral.hpp"
#include "src/exit_rescue.hpp"
#include "src/os.hpp"
#include "src/support.hpp"

#include <algorithm>
#include <utility>

namespace sycl::detail {
namespace {

class submission_lock {
public:
  submission_lock(const command_group &group, os::mutex &queue_mutex)
      : group_(group), queue_mutex_(queue_mutex) {
    group_.lock_buffers();
    queue_mutex_.lock();
  }
  submission_lock(const submission_lock &) = delete;
  submission_lock &operator=(const submission_lock &) = delete;
  ~submission_lock() {
    queue_mutex_.unlock();
    group_.unlock_buffers();
  }

private:
  const command_group &group_;
  os::mutex &queue_mutex_;
};

bool can_issue(command_group &group) {
  return std::all_of(group.dependencies.begin(), group.dependencies.end(),
                     [](dependency &each) { return each.is_issued(); });
}

std::shared_ptr<const time_origin> find_time_origin(timeline &line) {
  std::unique_ptr<marker> point;
  line.enqueue([&](stream &target) { point = target.record(/*timed=*/true); });
  point->wait();
  return std::make_shared<time_origin>(
      time_origin{std::move(point), now_in_nanoseconds()});
}

[[noreturn]] void default_error_handler(const exception_list &errors) {
  for (const std::exception_ptr &each : errors) {
    try {
      std::rethrow_exception(each);
    } catch (const std::exception &error) {
      warn("asynchronous error, and no async_handler: ", error.what());
    }
  }
  std::terminate();
}

} // namespace

class queue_impl::deferred_group final : public deferred_command {
public:
  deferred_group(queue_impl &owner, const command_group &group)
      : group_(group), owner_(owner.shared_from_this()),
        submitted_(owner.submission_time()) {}

  bool is_ready() override { return can_issue(group_); }

  void issue(event_impl &event) override {
    submission_lock lock(group_, owner_->mutex_);
    try {
      owner_->issue(group_, event, submitted_);
    } catch (const std::exception &) {
      owner_->errors_.push_back(std::current_exception());
      event.where.ticket = owner_->timeline_->last_ticket();
    }
  }

private:
  command_group group_;
  std::shared_ptr<queue_impl> owner_;
  std::int64_t submitted_;
};

queue_impl::queue_impl(std::shared_ptr<context_impl> ctx, device_impl &dev,
                       async_handler on_error, property_set properties)
    : context_(std::move(ctx)),
      on_error_(on_error ? std::move(on_error) : context_->on_error),
      in_order_((properties & property::queue::in_order::bit) != 0),
      timeline_(std::make_shared<timeline>(
          dev, (properties & property::queue::enable_profiling::bit) != 0)),
      executor_(dev) {
  schedule_rescue(dev);
  if ((properties & property::queue::enable_profiling::bit) != 0)
    time_origin_ = find_time_origin(*timeline_);
}

queue_impl::~queue_impl() {
  try {
    // In the loader, the memory is freed later.
    if (executor_.holds_memory() && !os::is_in_loader())
      timeline_->wait(timeline_->last_ticket());
    report_errors();
  } catch (const std::exception &error) {
    warn("error in a queue that is being destroyed: ", error.what());
  }
}

std::int64_t queue_impl::submission_time() const {
  return time_origin_ ? now_in_nanoseconds() : 0;
}

std::shared_ptr<event_impl> queue_impl::make_event(bool held_back) {
  auto event = std::make_shared<event_impl>(held_back);
  event->where.line = timeline_;
  event->queue = weak_from_this();
  event->origin = device().platform->id;
  return event;
}

void queue_impl::issue(command_group &group, event_impl &event,
                       std::int64_t submitted) {
  for (const dependency &each : group.dependencies)
    timeline_->order_after(each.where());
  group.fetch_buffers(timeline_);

  event.where.ticket = timeline_->enqueue([&](stream &target) {
    if (!time_origin_)
      return executor_.run(target, group);
    std::unique_ptr<marker> start = target.record(/*timed=*/true);
    executor_.run(target, group);
    event.times = std::make_unique<command_times>(
        command_times{time_origin_, submitted, std::move(start),
                      target.record(/*timed=*/true)});
  });
  group.note_buffer_writes(event.where);
}

std::shared_ptr<event_impl> queue_impl::submit_now(command_group &group) {
  if (last_event_.use_count() == 1) {
    // Orders this reuse after the other owners' last accesses.
    std::atomic_thread_fence(std::memory_order_acquire);
  } else {
    if (last_event_)
      timeline_->keep_last_observable();
    last_event_ = make_event(/*held_back=*/false);
  }
  issue(group, *last_event_, submission_time());
  if (group.has_buffers())
    group.add_buffer_user(dependency(last_event_->where));
  return last_event_;
}

std::shared_ptr<event_impl> queue_impl::hold_back(command_group &group) {
  std::shared_ptr<event_impl> event = make_event(/*held_back=*/true);
  for (const dependency &each : group.dependencies)
    each.list_host_accesses(event->host_accesses);
  group.add_buffer_user(dependency(event));
  deferred_.emplace_back(event);
  return event;
}

std::shared_ptr<event_impl> queue_impl::submit(command_group &group) {
  std::unique_ptr<deferred_group> deferred;
  std::shared_ptr<event_impl> event;
  {
    submission_lock lock(group, mutex_);
    group.depend_on_buffer_users(*context_);
    while (!deferred_.empty() && deferred_.front().is_issued())
      deferred_.pop_front();
    if (in_order_ && !deferred_.empty())
      group.dependencies.push_back(deferred_.back());

    if (can_issue(group))
      return submit_now(group);
    deferred = std::make_unique<deferred_group>(*this, group);
    event = hold_back(group);
  }
  defer(std::move(deferred), event);
  return event;
}

void queue_impl::wait() {
  std::unique_lock lock(mutex_);
  dependency_list deferred(deferred_.begin(), deferred_.end());
  lock.unlock();
  for (dependency &each : deferred)
    each.wait_until_issued();
  timeline_->wait(timeline_->last_ticket());
}

void queue_impl::report_errors() {
  std::unique_lock lock(mutex_);
  if (errors_.empty())
    return;
  auto taken = std::make_shared<decltype(errors_)>(std::exchange(errors_, {}));
  lock.unlock();
  auto errors = impl_access::make<exception_list>(
      std::shared_ptr<const std::exception_ptr>(taken, taken->data()),
      taken->size());
  if (!on_error_)
    default_error_handler(errors);
  on_error_(std::move(errors));
}

} // namespace sycl::detail
