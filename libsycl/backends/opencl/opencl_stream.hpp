// An in-order command queue.

#ifndef LIBSYCL_BACKENDS_OPENCL_OPENCL_STREAM_HPP
#define LIBSYCL_BACKENDS_OPENCL_OPENCL_STREAM_HPP

#include "backends/opencl/opencl_driver.hpp"
#include "src/backend.hpp"

namespace sycl::detail::opencl {

class opencl_stream final : public stream {
public:
  opencl_stream(shared_context &context, handle device, bool timed);
  opencl_stream(shared_context &context, handle existing);
  ~opencl_stream() override;

  void launch(const native_kernel &kernel, const dispatch &work) override;
  void copy(void *destination, const void *source, std::size_t bytes) override;
  void fill(void *destination, const void *pattern, std::size_t pattern_size,
            std::size_t bytes) override;
  std::unique_ptr<marker> record(bool timed) override;
  void wait_for(marker &point) override;
  void synchronize() override;
  void *native() const override { return queue_.get(); }

private:
  const usm_api &usm_;
  owned queue_;
};

/// Checks an enqueued command, which need not start until it is flushed.
void start(handle queue, result enqueued, const char *action);

std::unique_ptr<marker> adopt_events(const std::vector<handle> &events);

} // namespace sycl::detail::opencl

#endif
