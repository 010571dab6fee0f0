// What the kernel templates hand to the runtime.

#ifndef SYCL_DETAIL_KERNEL_LAUNCH_HPP
#define SYCL_DETAIL_KERNEL_LAUNCH_HPP

#include <sycl/detail/kernel_entry.hpp>

#include <cstddef>

namespace sycl::detail {

/// A workspace starts with this many bytes that are zero when the kernel
/// starts, and that the kernel must leave zero.
inline constexpr std::size_t workspace_counter_bytes = 128;

/// As local_size[0] of a reduction: one group, of any size that the kernel can
/// have.
inline constexpr std::size_t any_single_group = -1;

/// As every local_size of an nd_range kernel: the runtime picks the groups'
/// shape, and global_size counts groups.
inline constexpr std::size_t any_group_shape = -2;

/// Arrays are indexed by axis: 0 is SYCL's last dimension. The descriptor tells
/// the kernel's kind and number of dimensions.
struct kernel_launch {
  kernel_descriptor *descriptor;
  /// Valid only during the call that receives the launch.
  const void *object;
  std::size_t object_size;

  std::size_t global_size[3] = {1, 1, 1};
  /// For nd_range kernels only.
  std::size_t local_size[3] = {1, 1, 1};
  std::size_t offset[3] = {0, 0, 0};

  /// A group's local memory is local_bytes + local_bytes_per_item * its size.
  /// No template sets the latter, but programs hold this layout.
  std::size_t local_bytes = 0;
  std::size_t local_bytes_per_item = 0;

  /// If not 0, the launch gets device memory of its own, aligned to 128 bytes:
  /// workspace_counter_bytes, then this many uninitialised bytes for each
  /// group.
  std::size_t workspace_bytes_per_group = 0;
};

} // namespace sycl::detail

#endif
