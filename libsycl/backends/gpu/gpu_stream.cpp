#include "backends/gpu/gpu_stream.hpp"

#include "backends/gpu/gpu_program.hpp"
#include "src/kernel_failures.hpp"
#include "src/support.hpp"

#include <algorithm>
#include <cstring>

namespace sycl::detail::gpu {
namespace {

/// A driver that has shut down has nothing left to wait for.
void check_wait(const gpu_device &dev, result outcome) {
  if (outcome != shut_down)
    dev.check(outcome, "finish a kernel or copy");
}

template <class Word>
Word read_pattern(const void *pattern) {
  Word word;
  std::memcpy(&word, pattern, sizeof word);
  return word;
}

class gpu_marker final : public marker {
public:
  gpu_marker(gpu_device &dev, std::shared_ptr<void> recorder, bool timed)
      : event(dev.take_event(timed)), device_(dev),
        recorder_(std::move(recorder)), is_timed_(timed) {}
  gpu_marker(gpu_device &dev, handle borrowed)
      : event(borrowed), device_(dev), is_borrowed_(true) {}
  ~gpu_marker() override {
    if (!is_borrowed_)
      device_.put_back_event(event, is_timed_);
  }

  bool is_reached() override {
    result outcome = device_.call(&module_api::query_event, event);
    if (outcome == not_ready)
      return false;
    check_wait(device_, outcome);
    // Only a wait makes CUDA print what kernels have, and no other will follow.
    wait();
    return true;
  }

  void wait() override {
    check_wait(device_, device_.call(&module_api::synchronize_event, event));
    place.note_reached();
  }

  std::int64_t nanoseconds_since(marker &earlier) override {
    float milliseconds = 0;
    device_.check(device_.call(&module_api::elapsed_time, &milliseconds,
                               static_cast<gpu_marker &>(earlier).event, event),
                  "time a command");
    return static_cast<std::int64_t>(milliseconds * 1e6);
  }

  std::vector<void *> natives() const override { return {event}; }

  handle event = nullptr;
  stream_progress::mark place;

private:
  gpu_device &device_;
  /// ROCm 6.2 reads an event's stream in every wait, even if it is destroyed.
  const std::shared_ptr<void> recorder_;
  const bool is_timed_ = false;
  const bool is_borrowed_ = false;
};

} // namespace

std::unique_ptr<marker> borrow_event(gpu_device &dev, handle event) {
  return std::make_unique<gpu_marker>(dev, event);
}

gpu_stream::gpu_stream(gpu_device &dev, stream_priority priority)
    : device_(dev) {
  dev.direct_thread();
  handle made = nullptr;
  // The driver clamps a priority to those that it has.
  dev.check(
      priority == stream_priority::normal
          ? dev.call(&module_api::create_stream, &made, stream_non_blocking)
          : dev.call(&module_api::create_stream_with_priority, &made,
                     stream_non_blocking, static_cast<int>(priority)),
      "create a stream");
  stream_.reset(made, [&dev](handle unused) {
    dev.call(&module_api::destroy_stream, unused);
  });
}

gpu_stream::gpu_stream(gpu_device &dev, handle borrowed)
    : device_(dev), stream_(borrowed, [](handle) {}) {
  if (reinterpret_cast<std::uintptr_t>(borrowed) == per_thread_stream)
    progress_ = std::make_shared<stream_progress>(
        std::make_shared<stream_progress::counter>(0));
}

handle gpu_stream::target() const {
  if (progress_ && !progress_->is_idle() &&
      last_user_ != std::this_thread::get_id())
    fail(errc::invalid,
         "a queue on the per-thread stream has commands of another thread in "
         "flight; wait for them on that thread before this one or a host task "
         "uses the queue, or give make_queue a stream of your own");
  return native();
}

handle gpu_stream::claim_target() {
  handle own = target();
  if (progress_) {
    last_user_ = std::this_thread::get_id();
    const stream_progress::new_command counted(progress_.get());
  }
  return own;
}

stream_progress::mark gpu_stream::now() const {
  return progress_ ? progress_->now() : stream_progress::mark{};
}

void gpu_stream::launch(const native_kernel &kernel, const dispatch &work) {
  // No kernel declares the third. ROCm before 6.1 takes the hidden argument
  // hidden_dynamic_lds_size for one that follows the kernel's own.
  const auto local_bytes = static_cast<std::uint32_t>(work.local_bytes);
  const void *parameters[] = {
      &work.header,
      work.object_on_device ? static_cast<const void *>(&work.object_on_device)
                            : work.object,
      &local_bytes};
  const std::uint32_t *shape = work.header.LocalSize;
  const auto &code = static_cast<const gpu_kernel &>(kernel);
  result outcome = device_.launch(
      code.function_for(work.local_bytes), work, claim_target(),
      const_cast<void **>(parameters), code.awaits_earlier_kernels);
  if (outcome == out_of_resources)
    fail(errc::nd_range, "the driver refuses groups of ",
         shape[0] * shape[1] * shape[2], " work-items and ", work.local_bytes,
         " bytes of local memory: ", device_.describe(outcome));
  if (outcome == out_of_memory)
    fail(errc::memory_allocation,
         "the device has no room for the kernel's code or private memory: ",
         device_.describe(outcome));
  // After a kernel's fault, every call fails with that fault.
  if (outcome != success) {
    abort_if_kernel_failed();
    fail(errc::runtime, "this launch or an earlier command failed: ",
         device_.describe(outcome));
  }
}

void gpu_stream::copy(void *destination, const void *source,
                      std::size_t bytes) {
  device_.check(device_.copy(destination, source, bytes, claim_target()),
                "copy memory");
}

void gpu_stream::fill(void *destination, const void *pattern,
                      std::size_t pattern_size, std::size_t bytes) {
  auto fill_with = [&](auto entry, auto word) {
    auto fill_words = [&](std::size_t count) {
      return device_.call(entry, destination, word, count, claim_target());
    };
    result outcome = fill_words(bytes / sizeof word);
    // The driver's own memory is refused only if the fill overruns it.
    if (outcome == invalid_value && device_.needs_host_to_fill_system_memory &&
        fill_words(1) == invalid_value) {
      synchronize();
      std::fill_n(static_cast<decltype(word) *>(destination),
                  bytes / sizeof word, word);
    } else {
      device_.check(outcome, "fill memory");
    }
  };
  if (pattern_size == 4)
    fill_with(&module_api::fill_32, read_pattern<std::uint32_t>(pattern));
  else if (pattern_size == 2)
    fill_with(&module_api::fill_16, read_pattern<std::uint16_t>(pattern));
  else
    fill_with(&module_api::fill_8, read_pattern<std::uint8_t>(pattern));
}

void gpu_stream::prefetch(const void *pointer, std::size_t bytes) {
  // Devices that cannot take the hint refuse it, which harms nothing.
  device_.call(&module_api::prefetch, pointer, bytes, device_.native_id,
               target());
}

std::unique_ptr<marker> gpu_stream::record(bool timed) {
  auto point = std::make_unique<gpu_marker>(device_, stream_, timed);
  device_.check(device_.call(&module_api::record_event, point->event, target()),
                "record an event");
  point->place = now();
  return point;
}

void gpu_stream::wait_for(marker &point) {
  device_.check(device_.call(&module_api::wait_for_event, claim_target(),
                             static_cast<gpu_marker &>(point).event, 0),
                "wait for an event");
}

void gpu_stream::synchronize() {
  const stream_progress::mark end = now();
  check_wait(device_, device_.call(&module_api::synchronize_stream, target()));
  end.note_reached();
}

} // namespace sycl::detail::gpu
