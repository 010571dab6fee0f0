// What a kernel writes for a sycl::stream. It only records values, and libsycl
// formats them when the kernel has ended. Programs store these layouts.

#ifndef SYCL_DETAIL_STREAM_LOG_HPP
#define SYCL_DETAIL_STREAM_LOG_HPP

#include <sycl/detail/primitives.hpp>

#include <cstdint>

namespace sycl::detail {

enum class stream_entry_kind : std::uint8_t {
  /// The entry was not written.
  none,
  /// Up to 8 characters, the first in the lowest byte.
  text,
  /// More of the same string.
  more_text,
  boolean,
  int16,
  int32,
  int64,
  unsigned_integer,
  float32,
  float64,
  pointer,
  manipulator,
  width,
  precision,
  /// The end of a statement that had one of the last three.
  end_of_statement,
};

struct stream_entry {
  std::uint64_t value;
  /// The work-item's number, then the kind in the lowest byte.
  std::uint64_t tag;
};

/// `capacity` entries follow it. They are in the host's memory, which outlasts
/// a kernel's fault.
struct alignas(stream_entry) stream_log {
  /// In the device's memory.
  std::uint32_t *used;
  std::uint32_t capacity;
  std::uint32_t has_overflowed;

  stream_entry *entries() noexcept {
    return reinterpret_cast<stream_entry *>(this + 1);
  }

  void append(stream_entry_kind kind, std::uint64_t value) noexcept {
    constexpr int relaxed = 0;
    constexpr int device = 3;
    // The first test keeps the count from wrapping round.
    std::uint32_t index = __scythe_atomic_load_u32(used, relaxed, device);
    if (index <= capacity)
      index = __scythe_atomic_add_u32(used, 1, relaxed, device);
    if (index == capacity)
      has_overflowed = 1;
    if (index >= capacity)
      return;
    std::uint64_t work_item = __scythe_global_id(2);
    work_item = work_item * __scythe_global_size(1) + __scythe_global_id(1);
    work_item = work_item * __scythe_global_size(0) + __scythe_global_id(0);
    entries()[index] = {value,
                        work_item << 8 | static_cast<std::uint8_t>(kind)};
  }
};

} // namespace sycl::detail

#endif
