// Where a command group's specialization constants come from: its handler or a
// kernel bundle, and never both.

#ifndef LIBSYCL_SRC_SPECIALIZATION_HPP
#define LIBSYCL_SRC_SPECIALIZATION_HPP

#include "src/constant_values.hpp"

#include <memory>
#include <string>

namespace sycl::detail {

struct bundle_impl;
struct device_impl;
struct kernel_identity;

struct specialization {
  /// Fills in the table. Throws if there is a bundle, and it lacks the kernel.
  void apply_to(const kernel_identity &kernel, device_impl &dev);

  std::shared_ptr<const bundle_impl> bundle;
  constant_values values;
  /// For the kernel's kernel_handler. Empty if the defaults will do.
  std::string table;
};

} // namespace sycl::detail

#endif
