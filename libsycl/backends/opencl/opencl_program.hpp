// A SPIR-V image, built for one device, and its kernels.

#ifndef LIBSYCL_BACKENDS_OPENCL_OPENCL_PROGRAM_HPP
#define LIBSYCL_BACKENDS_OPENCL_OPENCL_PROGRAM_HPP

#include "backends/opencl/opencl_driver.hpp"
#include "src/backend.hpp"

#include <mutex>

namespace sycl::detail::opencl {

struct opencl_kernel final : native_kernel {
  /// OpenCL cannot tell. Two keep a compute unit busy across a barrier.
  std::uint64_t resident_groups(std::uint32_t, std::size_t) const override {
    return 2;
  }

  owned kernel;
  /// The arguments are state of the kernel, which queues share.
  mutable std::mutex arguments;
};

class opencl_program final : public program {
public:
  opencl_program(shared_context &context, handle device,
                 const device_properties &facts, const device_image &image);

  std::unique_ptr<native_kernel>
  find_kernel(const char *symbol, const format::VariantRecord &) override;

private:
  handle device_;
  const device_properties &facts_;
  std::shared_ptr<const owned> program_;
};

} // namespace sycl::detail::opencl

#endif
