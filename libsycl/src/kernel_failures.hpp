// Reports of failed assertions and traps in kernels.

#ifndef LIBSYCL_SRC_KERNEL_FAILURES_HPP
#define LIBSYCL_SRC_KERNEL_FAILURES_HPP

#include "src/backend.hpp"

#include <string>
#include <vector>

namespace sycl::detail {

struct fallible_kernel {
  std::string name;
  format::KernelKind kind;
  int dimensions;
  /// Indexed by FailureReport::Failure.
  std::vector<std::string> messages;
};

/// What to pass to each launch. It stays valid after the kernel is unloaded.
format::FailureChannel open_failure_channel(device_impl &dev,
                                            fallible_kernel kernel);

/// Call it before the program can learn that a command has ended or failed.
void abort_if_kernel_failed() noexcept;

} // namespace sycl::detail

#endif
