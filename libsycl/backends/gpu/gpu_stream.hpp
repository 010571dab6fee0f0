// A stream that does not synchronise with the default one.

#ifndef LIBSYCL_BACKENDS_GPU_GPU_STREAM_HPP
#define LIBSYCL_BACKENDS_GPU_GPU_STREAM_HPP

#include "backends/gpu/gpu_device.hpp"
#include "src/stream_progress.hpp"

#include <atomic>
#include <thread>

namespace sycl::detail::gpu {

class gpu_stream final : public stream {
public:
  gpu_stream(gpu_device &dev, stream_priority priority);
  /// The user keeps it alive, and destroys it.
  gpu_stream(gpu_device &dev, handle borrowed);

  void launch(const native_kernel &kernel, const dispatch &work) override;
  void copy(void *destination, const void *source, std::size_t bytes) override;
  void fill(void *destination, const void *pattern, std::size_t pattern_size,
            std::size_t bytes) override;
  void prefetch(const void *pointer, std::size_t bytes) override;
  std::unique_ptr<marker> record(bool timed) override;
  void wait_for(marker &point) override;
  void synchronize() override;
  void *native() const override { return stream_.get(); }

private:
  /// Throws if the handle would stand for another stream on this thread than
  /// the one that has work in flight.
  handle target() const;
  /// As target(), for a new command.
  handle claim_target();
  stream_progress::mark now() const;

  gpu_device &device_;
  /// Its markers share it.
  std::shared_ptr<void> stream_;
  /// These are for the per-thread stream alone.
  std::shared_ptr<stream_progress> progress_;
  std::atomic<std::thread::id> last_user_{};
};

std::unique_ptr<marker> borrow_event(gpu_device &dev, handle event);

} // namespace sycl::detail::gpu

#endif
