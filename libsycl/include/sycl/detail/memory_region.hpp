// The bytes that an explicit copy or fill touches.

#ifndef SYCL_DETAIL_MEMORY_REGION_HPP
#define SYCL_DETAIL_MEMORY_REGION_HPP

#include <cstddef>

namespace sycl::detail {

/// plane_count planes of row_count rows of row_bytes consecutive bytes.
struct memory_region {
  const void *start = nullptr;
  std::size_t row_bytes = 0;
  std::size_t row_count = 1;
  std::size_t row_pitch = 0;
  std::size_t plane_count = 1;
  std::size_t plane_pitch = 0;

  constexpr std::size_t bytes() const noexcept {
    return row_bytes * row_count * plane_count;
  }
};

} // namespace sycl::detail

#endif
