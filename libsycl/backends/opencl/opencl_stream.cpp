#include "backends/opencl/opencl_stream.hpp"

#include "backends/opencl/opencl_program.hpp"
#include "src/support.hpp"

#include <algorithm>

namespace sycl::detail::opencl {
namespace {

enum argument : uint { header_argument, object_argument, local_argument };

constexpr char finishing[] = "finish a kernel or copy";

result status_of(handle event) {
  return query_value<result>(api().event_info, event, cl::execution_status);
}

class opencl_marker final : public marker {
public:
  /// Takes over a reference. It has one event, unless they are the user's.
  void add(handle event) { events_.push_back(event); }
  ~opencl_marker() override {
    std::for_each(events_.begin(), events_.end(),
                  releaser{api().release_event});
  }

  std::vector<void *> natives() const override { return events_; }

  bool is_reached() override {
    for (handle event : events_) {
      result status = status_of(event);
      if (status > cl::complete)
        return false;
      // A negative status is an error.
      check(status, finishing);
    }
    // Only a wait makes the commands' results visible to the host.
    wait();
    return true;
  }

  void wait() override {
    if (!events_.empty())
      check(api().wait_for_events(events_.size(), events_.data()), finishing);
  }

  std::int64_t nanoseconds_since(marker &earlier) override {
    return time() - static_cast<opencl_marker &>(earlier).time();
  }

private:
  std::int64_t time() const {
    return query_value<std::int64_t>(api().profiling_info, events_.front(),
                                     cl::command_end);
  }

  std::vector<handle> events_;
};

} // namespace

std::unique_ptr<marker> adopt_events(const std::vector<handle> &events) {
  auto point = std::make_unique<opencl_marker>();
  for (handle each : events) {
    check(api().retain_event(each), "retain an event");
    point->add(each);
    // Neither a poll nor another queue's wait would start its command.
    if (status_of(each) != cl::queued)
      continue;
    if (auto queue =
            query_value<handle>(api().event_info, each, cl::event_queue))
      check(api().flush(queue), "start an event's command");
  }
  return point;
}

void start(handle queue, result enqueued, const char *action) {
  check(enqueued, action);
  // An exception would leave it to run later, on memory that may be gone.
  if (api().flush(queue) != cl::success)
    check(api().finish(queue), action);
}

opencl_stream::opencl_stream(shared_context &context, handle device, bool timed)
    : usm_(context.usm) {
  const bitfield properties[] = {cl::queue_properties,
                                 timed ? bitfield{cl::queue_profiling} : 0, 0};
  result outcome = cl::success;
  queue_ =
      owned(api().create_queue(context.get(), device, properties, &outcome),
            {api().release_queue});
  check(outcome, "create an OpenCL queue");
  track_queue(native());
}

opencl_stream::opencl_stream(shared_context &context, handle existing)
    : usm_(context.usm),
      queue_(retained(existing, api().retain_queue, api().release_queue)) {
  if ((query_value<bitfield>(api().queue_info, existing, cl::queue_properties) &
       cl::queue_out_of_order) != 0)
    fail(errc::feature_not_supported,
         "make_queue takes no out-of-order cl_command_queue; create it without "
         "CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE");
  track_queue(existing);
}

opencl_stream::~opencl_stream() {
  // Once it is untracked, nothing else would wait for it at exit.
  if (!is_exiting())
    api().finish(native());
  untrack_queue(native());
}

void opencl_stream::launch(const native_kernel &kernel, const dispatch &work) {
  if (has_shut_down())
    fail(errc::runtime, driver_has_shut_down);
  const auto &target = static_cast<const opencl_kernel &>(kernel);
  handle function = target.kernel.get();
  size_t local[format::NumAxes];
  size_t global[format::NumAxes];
  for (unsigned axis = 0; axis < format::NumAxes; ++axis) {
    local[axis] = work.header.LocalSize[axis];
    global[axis] = local[axis] * work.groups[axis];
  }

  std::lock_guard lock(target.arguments);
  check(api().set_argument(function, header_argument, sizeof work.header,
                           &work.header),
        "pass the launch header");
  check(work.object_on_device
            ? usm_.set_pointer_argument(function, object_argument,
                                        work.object_on_device)
            : api().set_argument(function, object_argument, work.object_size,
                                 work.object),
        "pass the function object");
  check(api().set_argument(function, local_argument,
                           std::max<size_t>(work.local_bytes, 1), nullptr),
        "reserve local memory");
  start(native(),
        api().enqueue_kernel(native(), function, format::NumAxes, nullptr,
                             global, local, 0, nullptr, nullptr),
        "enqueue it");
}

void opencl_stream::copy(void *destination, const void *source,
                         std::size_t bytes) {
  start(native(),
        usm_.enqueue_copy(native(), /*blocking=*/0, destination, source, bytes,
                          0, nullptr, nullptr),
        "copy memory");
}

void opencl_stream::fill(void *destination, const void *pattern,
                         std::size_t pattern_size, std::size_t bytes) {
  start(native(),
        usm_.enqueue_fill(native(), destination, pattern, pattern_size, bytes,
                          0, nullptr, nullptr),
        "fill memory");
}

std::unique_ptr<marker> opencl_stream::record(bool) {
  handle event = nullptr;
  check(api().enqueue_marker(native(), 0, nullptr, &event), "record an event");
  auto point = std::make_unique<opencl_marker>();
  point->add(event);
  start(native(), cl::success, "record an event");
  return point;
}

void opencl_stream::wait_for(marker &point) {
  std::vector<handle> events = point.natives();
  check(api().enqueue_barrier(native(), events.size(), events.data(), nullptr),
        "wait for an event");
}

void opencl_stream::synchronize() { check(api().finish(native()), finishing); }

} // namespace sycl::detail::opencl
