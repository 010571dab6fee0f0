#include "src/queue_impl.hpp"

#include "src/abandoned_work.hpp"
#include "src/deferral.hpp"
#include "src/exit_rescue.hpp"
#include "src/host_work.hpp"
#include "src/immortal.hpp"
#include "src/module_registry.hpp"
#include "src/os.hpp"
#include "src/placeholders.hpp"
#include "src/queue_command.hpp"
#include "src/support.hpp"
#include "src/task_scope.hpp"
#include "src/trace_labels.hpp"
#include "src/workers.hpp"

#include <algorithm>
#include <utility>

namespace sycl::detail {
namespace {

class submission_lock {
public:
  submission_lock(const command_group &group, os::mutex &queue_mutex)
      : buffers_(group.buffers().empty() ? buffer_lock()
                                         : buffer_lock(group.buffers())),
        queue_(queue_mutex) {}

private:
  using buffer_lock = std::unique_lock<const buffer_requirements>;

  buffer_lock buffers_;
  std::lock_guard<os::mutex> queue_;
};

command_role role_of(const command_group &group) {
  const auto *special = std::get_if<queue_command *>(&group.action());
  return special ? (*special)->role : command_role::ordinary;
}

const erased_task &task_of(const command_group &group) {
  return std::get<queue_command *>(group.action())->task;
}

bool can_issue(command_group &group) {
  return role_of(group) != command_role::host_task &&
         (group.buffers().empty() || !group.buffers().has_user_mutexes()) &&
         std::all_of(group.dependencies.begin(), group.dependencies.end(),
                     [](dependency &each) { return each.is_issued(); });
}

std::shared_ptr<const time_origin> find_time_origin(timeline &line) {
  std::unique_ptr<marker> point;
  line.enqueue([&](stream &target) { point = target.record(/*timed=*/true); });
  point->wait();
  return std::make_shared<time_origin>(
      time_origin{std::move(point), now_in_nanoseconds()});
}

} // namespace

class queue_impl::deferred_group final : public deferred_command {
public:
  deferred_group(queue_impl &owner, const command_group &group)
      : owner_(owner.shared_from_this()), group_(group) {}

  dependency_list &dependencies() override { return group_.dependencies; }

  task_source *source() const override {
    if (is_host_task())
      return task_of(group_).source;
    // The thread that would issue it may hold such a mutex.
    return group_.buffers().has_user_mutexes() ? &immortal<task_source>()
                                               : nullptr;
  }

  void prepare() noexcept override {
    if (!is_host_task())
      return;
    // A poll marks the stream now. By the time that a worker waits, it may hold
    // commands that the task does not depend on.
    try {
      for (const dependency &each : group_.dependencies)
        if (!owner_->order_.is_in_order ||
            each.where().line != owner_->timeline_)
          each.where().has_ended();
    } catch (const exception &) {
      // The worker's wait fails too, and reports it.
      return;
    }
  }

  void issue(event_impl &event) noexcept override {
    event.predecessors.update(group_.dependencies);
    try {
      if (is_host_task())
        return owner_->run_host_task(group_, event);
      user_locks held = group_.buffers().lock_user_mutexes();
      submission_lock lock(group_, owner_->mutex_);
      owner_->issue(group_, event);
    } catch (const abandoned_work &) {
      owner_->errors_.add(std::current_exception());
    } catch (...) {
      owner_->errors_.add(std::current_exception());
      // A ticket of its own, to cover the waits that it has put in the stream.
      event.where.ticket = owner_->timeline_->enqueue([](stream &) {});
    }
  }

private:
  bool is_host_task() const {
    return role_of(group_) == command_role::host_task;
  }

  std::shared_ptr<queue_impl> owner_;
  command_group group_;
};

std::shared_ptr<queue_impl>
queue_impl::create(std::shared_ptr<context_impl> ctx, device_impl &dev,
                   std::unique_ptr<stream> commands,
                   const async_handler &on_error, property_set properties) {
  schedule_rescue(dev);
  // Second, so that it runs first.
  if (!dev.has_had_queue.exchange(true))
    os::run_at_exit(finish_host_work);
  auto line = std::make_shared<timeline>(dev, std::move(commands), "queue");
  auto result =
      std::make_shared<queue_impl>(std::move(ctx), line, on_error, properties);
  line->errors = std::shared_ptr<async_errors>(result, &result->errors_);
  return result;
}

queue_impl::queue_impl(std::shared_ptr<context_impl> ctx,
                       std::shared_ptr<timeline> line,
                       const async_handler &on_error, property_set properties)
    : context_(std::move(ctx)),
      errors_(on_error ? on_error : context_->on_error),
      timeline_(std::move(line)), executor_(device()),
      order_((properties & property::queue::in_order::bit) != 0) {
  if ((properties & property::queue::enable_profiling::bit) != 0)
    time_origin_ = find_time_origin(*timeline_);
}

queue_impl::~queue_impl() {
  auto attempt = [](auto action) {
    try {
      action();
    } catch (const abandoned_work &) {
      // The parent has the queue too, and sees its work to the end.
      return;
    } catch (...) {
      warn("error in a queue that is being destroyed: ",
           describe_error(std::current_exception()));
    }
  };
  // In the loader, the memory is freed later.
  if ((executor_.holds_memory() && !os::is_in_loader()) ||
      timeline_->has_completions())
    attempt([&] {
      errors_.catch_device_failure(
          [&] { timeline_->wait(timeline_->last_ticket()); });
    });
  if (timeline_->is_exposed() && !os::is_in_loader())
    attempt([&] { timeline_->mark_end(); });
  attempt([&] { errors_.report(); });
}

void queue_impl::note_upstream(const command_group &group) {
  for (const dependency &each : group.dependencies)
    if (const timeline *line = each.line(); line && line != timeline_.get())
      errors_.note_upstream(line->errors);
}

std::shared_ptr<event_impl> queue_impl::make_event(bool held_back) const {
  auto event = std::make_shared<event_impl>(held_back);
  event->where.line = timeline_;
  return event;
}

void queue_impl::describe(command_group &group, event_impl &event) const {
  if (!order_.is_in_order)
    event.predecessors.record(group.dependencies);
  if (time_origin_) {
    event.times = std::make_unique<command_times>();
    event.times->origin = time_origin_;
    event.times->submitted = now_in_nanoseconds();
  }
}

void queue_impl::run_in_stream(const command_group &group, stream &target) {
  if (role_of(group) != command_role::native)
    return executor_.run(target, group);
  task_scope scope(*timeline_, group, &target);
  if (std::exception_ptr error = scope.run(task_of(group)))
    errors_.add(std::move(error));
  scope.return_memory(target);
}

void queue_impl::run_traced(const command_group &group, stream &target) {
  std::optional<trace_label> label = label_of(group);
  if (!label)
    return run_in_stream(group, target);
  stream_trace::beginning start = stream_trace::begin(target);
  run_in_stream(group, target);
  timeline_->trace()->end(target, std::move(start), std::move(*label));
}

void queue_impl::issue(command_group &group, event_impl &event) {
  note_upstream(group);
  for (const dependency &each : group.dependencies)
    timeline_->order_after(each.where());
  group.fetch_buffers(timeline_);
  if (!group.completions.empty())
    timeline_->poll_completions();

  event.where.ticket = timeline_->enqueue([&](stream &target) {
    std::unique_ptr<marker> start;
    if (time_origin_)
      start = target.record(/*timed=*/true);
    if (timeline_->trace())
      run_traced(group, target);
    else
      run_in_stream(group, target);
    for (const std::shared_ptr<completion> &each : group.completions)
      timeline_->on_end(each);
    if (time_origin_) {
      event.times->end = target.record(/*timed=*/true);
      event.times->start = std::move(start);
    }
  });
  if (!group.buffers().empty())
    group.buffers().note_writes(event.where);
}

void queue_impl::run_host_task(command_group &group, event_impl &event) {
  // The commands that follow are held back, so the stream has only earlier
  // ones.
  if (order_.is_in_order)
    timeline_->wait(timeline_->ticket_for_all());
  for (const dependency &each : group.dependencies)
    each.where().wait();
  note_upstream(group);
  user_locks held = group.buffers().lock_user_mutexes();
  if (!group.buffers().empty()) {
    submission_lock lock(group, mutex_);
    group.fetch_buffers(timeline_);
  }
  bool has_device_data = group.buffers().any_on_device();
  if (has_device_data)
    timeline_->wait(timeline_->enqueue([](stream &) {}));

  task_scope scope(*timeline_, group, nullptr);
  const std::int64_t start = now_in_nanoseconds();
  if (event.times)
    event.times->started_on_host = start;
  mark_started(event);
  if (std::exception_ptr error = scope.run(task_of(group)))
    errors_.add(std::move(error));
  if (event.times)
    event.times->ended_on_host = now_in_nanoseconds();
  if (timeline_->trace())
    trace_on_thread({"host", "host task", {}}, start);

  // The event also covers what the task has left in the stream.
  if (has_device_data || scope.has_given_stream() || timeline_->is_exposed())
    event.where.ticket = timeline_->enqueue(
        [&](stream &target) { scope.return_memory(target); });
  if (!group.buffers().empty()) {
    submission_lock lock(group, mutex_);
    group.buffers().note_writes(event.where);
  }
}

std::shared_ptr<event_impl> queue_impl::renew_last_event() {
  bool is_kept = last_event_.use_count() > 1;
  // Orders a reuse after the other owners' last accesses. ThreadSanitizer knows
  // no fences, but sees the same order in the copy that is returned.
  std::atomic_thread_fence(std::memory_order_acquire);
  if (is_kept)
    timeline_->keep_last_observable();
  if (is_kept || !last_event_ ||
      last_event_->is_referred_to.load(std::memory_order_relaxed))
    last_event_ = make_event(/*held_back=*/false);
  return last_event_;
}

std::shared_ptr<event_impl> queue_impl::submit_now(command_group &group) {
  std::shared_ptr<event_impl> event = renew_last_event();
  describe(group, *event);
  issue(group, *event);
  if (!group.buffers().empty())
    group.buffers().add_user(dependency(event->where), order_.is_in_order);
  order_.note_issued(role_of(group), event->where);
  return event;
}

std::shared_ptr<event_impl> queue_impl::hold_back(command_group &group) {
  std::shared_ptr<event_impl> event = make_event(/*held_back=*/true);
  for (dependency &each : group.dependencies) {
    if (!each.is_issued())
      refuse_if_inherited(each.pending());
    each.list_host_accesses(event->host_accesses);
  }
  describe(group, *event);
  // Nothing may throw from here on, or others would wait for it for ever.
  const dependency command(event);
  group.buffers().add_user(command, order_.is_in_order);
  order_.note_held_back(role_of(group), command);
  return event;
}

std::shared_ptr<event_impl> queue_impl::submit(command_group &group) {
  std::unique_ptr<deferred_group> deferred;
  std::shared_ptr<event_impl> event;
  {
    submission_lock lock(group, mutex_);
    if (!group.buffers().empty())
      group.buffers().list_conflicts(group.dependencies);
    order_.add_dependencies(role_of(group), group.dependencies);
    if (can_issue(group))
      return submit_now(group);
    deferred = std::make_unique<deferred_group>(*this, group);
    event = hold_back(group);
  }
  // The copy is now the one owner of a task, and destroys it before its end.
  group.owners.clear();
  defer(std::move(deferred), event);
  return event;
}

std::shared_ptr<event_impl>
queue_impl::try_direct_launch(const kernel_launch &launch) {
  device_impl &dev = device();
  // Drivers copy the object, but the host's kernels need it aligned.
  if (time_origin_ || timeline_->trace() || dev.properties.runs_on_host ||
      placeholders_exist())
    return nullptr;
  const ready_kernel &kernel = find_kernel(
      *reinterpret_cast<format::KernelDescriptor *>(launch.descriptor), dev);
  if (kernel.object_size != launch.object_size || !kernel.variables.empty() ||
      kernel.failures)
    return nullptr;
  const kernel_command what{&kernel,
                            plan_launch(launch, kernel, dev.properties)};

  std::lock_guard lock(mutex_);
  if (!order_.is_open())
    return nullptr;
  std::shared_ptr<event_impl> event = renew_last_event();
  event->predecessors.clear();
  event->where.ticket = timeline_->enqueue([&](stream &target) {
    executor_.launch(
        target, what,
        {static_cast<const char *>(launch.object), launch.object_size});
  });
  return event;
}

std::optional<dependency_list> queue_impl::held_back() {
  std::lock_guard lock(mutex_);
  if (!order_.may_hold_back())
    return std::nullopt;
  return order_.held_back();
}

void queue_impl::wait() {
  if (std::optional<dependency_list> commands = held_back())
    for (dependency &each : *commands)
      each.wait_until_issued();
  wait_for_captures(*timeline_);
  timeline_->wait(timeline_->ticket_for_all());
}

bool queue_impl::is_idle() {
  if (std::optional<dependency_list> commands = held_back())
    for (dependency &each : *commands)
      if (!each.is_issued()) {
        refuse_if_inherited(each.pending());
        return false;
      }
  return timeline_->has_ended(timeline_->ticket_for_all());
}

} // namespace sycl::detail
