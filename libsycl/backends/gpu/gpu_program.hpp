// A loaded module and its functions.

#ifndef LIBSYCL_BACKENDS_GPU_GPU_PROGRAM_HPP
#define LIBSYCL_BACKENDS_GPU_GPU_PROGRAM_HPP

#include "backends/gpu/gpu_device.hpp"

#include <atomic>

namespace sycl::detail::gpu {

class gpu_kernel final : public native_kernel {
public:
  gpu_kernel(gpu_device &dev, handle function, bool awaits_earlier);

  std::uint64_t resident_groups(std::uint32_t group_size,
                                std::size_t local_bytes) const override;

  /// The function, once it may have this much dynamic local memory.
  handle function_for(std::size_t local_bytes) const {
    if (local_bytes > allowed_local_bytes_.load(std::memory_order_acquire))
      allow_all_local_memory();
    return function_;
  }

  /// See format::AwaitsEarlierKernels.
  const bool awaits_earlier_kernels;

private:
  void allow_all_local_memory() const;

  gpu_device &device_;
  handle function_;
  mutable std::atomic<std::size_t> allowed_local_bytes_ = 0;
  /// The last occupancy query and its answer, in one word. A launch may ask
  /// about a few powers of two in a row, so these take turns.
  mutable std::atomic<std::uint64_t> last_occupancy_[4] = {};
};

class gpu_program final : public program {
public:
  gpu_program(gpu_device &dev, const device_image &image);
  ~gpu_program() override;

  std::unique_ptr<native_kernel>
  find_kernel(const char *symbol,
              const format::VariantRecord &variant) override;

private:
  gpu_device &device_;
  handle module_ = nullptr;
};

} // namespace sycl::detail::gpu

#endif
