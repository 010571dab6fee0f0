// How a work-group combines its values where __scythe_runs_in_order().

#ifndef SYCL_DETAIL_LEADER_REDUCTION_HPP
#define SYCL_DETAIL_LEADER_REDUCTION_HPP

#include <sycl/detail/primitives.hpp>

#include <cstddef>
#include <new>

namespace sycl::detail {

/// On any device. Matches scythe::format::MaxWorkGroupSize.
inline constexpr std::size_t largest_work_group = 1024;

/// Larger values would take too much memory for reduce_by_leader.
template <class T>
inline constexpr bool suits_leader_v = sizeof(T) <= 16;

/// The leader halves an array of the values, again and again. Unlike a running
/// total, that makes loops that vectorise, and best if it may fold one half
/// onto the other. An operation that does not commute gets neighbours instead.
template <bool Commutes, class T, class Op>
T reduce_by_leader(const T &x, Op op) {
  T *slots =
      static_cast<T *>(__scythe_group_scratch(largest_work_group * sizeof(T)));
  std::size_t own = 0, count = 1;
  for (int axis = 0; axis < 3; ++axis) {
    own += count * __scythe_local_id(axis);
    count *= __scythe_local_size(axis);
  }
  ::new (static_cast<void *>(slots + own)) T(x);
  __scythe_group_barrier();
  if (own == 0) {
    for (std::size_t half = count / 2; half != 0; half = count / 2) {
      count -= half;
#pragma clang loop unroll(disable)
      for (std::size_t i = 0; i < half; ++i) {
        if constexpr (Commutes)
          slots[i] = op(slots[i], slots[count + i]);
        else
          slots[i] = op(slots[2 * i], slots[2 * i + 1]);
      }
      if constexpr (!Commutes)
        if (count != half)
          slots[half] = slots[2 * half];
    }
  }
  __scythe_group_barrier();
  const T total = slots[0];
  __scythe_group_barrier();
  return total;
}

} // namespace sycl::detail

#endif
