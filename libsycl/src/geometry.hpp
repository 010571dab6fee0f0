// Turns what the user asked for into groups that the device can run.

#ifndef LIBSYCL_SRC_GEOMETRY_HPP
#define LIBSYCL_SRC_GEOMETRY_HPP

#include "src/device_module.hpp"
#include "src/support.hpp"

#include <sycl/detail/kernel_launch.hpp>

#include <cstddef>
#include <string>
#include <vector>

namespace sycl::detail {

/// A size for each axis, or zeroes.
using group_shape = std::uint32_t[format::NumAxes];

/// True of zeroes too.
bool fits(const group_shape &shape, const device_properties &device);

template <class Axes>
std::vector<std::uint64_t> in_sycl_order(const Axes &values,
                                         unsigned dimensions) {
  std::vector<std::uint64_t> in_order;
  while (dimensions != 0)
    in_order.push_back(values[--dimensions]);
  return in_order;
}

/// As "{4, 16}".
template <class Axes>
std::string show_axes(const Axes &sizes, unsigned dimensions) {
  return concat("{", join(in_sycl_order(sizes, dimensions), ", "), "}");
}

struct launch_plan {
  /// The kernel's general entry or its tuned one.
  const native_kernel *entry = nullptr;
  /// Complete but for FirstGroup and Workspace. An empty range has no groups.
  format::LaunchHeader header = {};
  std::size_t local_bytes = 0;
  std::size_t workspace_bytes = 0;
};

/// Throws if the launch exceeds a limit of the device or of the kernel.
launch_plan plan_launch(const kernel_launch &launch, const ready_kernel &kernel,
                        const device_properties &device);

} // namespace sycl::detail

#endif
