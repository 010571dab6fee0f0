// How objects are aligned in a work-group's local memory.

#ifndef SYCL_DETAIL_LOCAL_ALIGNMENT_HPP
#define SYCL_DETAIL_LOCAL_ALIGNMENT_HPP

#include <cstddef>

namespace sycl::detail {

/// Of the memory itself. Matches scythe::format::BlockAlignment.
inline constexpr std::size_t largest_alignment = 128;

/// The bytes of the widest load of any GPU.
inline constexpr std::size_t widest_load = 16;

template <class T>
constexpr std::size_t local_array_alignment() noexcept {
  static_assert(alignof(T) <= largest_alignment,
                "local memory is aligned to 128 bytes");
  return alignof(T) < widest_load ? widest_load : alignof(T);
}

template <class T>
constexpr std::size_t local_object_alignment() noexcept {
  return sizeof(T) < widest_load ? alignof(T) : local_array_alignment<T>();
}

} // namespace sycl::detail

#endif
