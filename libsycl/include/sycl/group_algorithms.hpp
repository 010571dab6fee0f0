// Reductions, scans and votes over a sub-group of any size.

#ifndef SYCL_GROUP_ALGORITHMS_HPP
#define SYCL_GROUP_ALGORITHMS_HPP

#include <sycl/detail/primitives.hpp>
#include <sycl/functional.hpp>
#include <sycl/group_functions.hpp>

#include <cstdint>

namespace sycl {
namespace detail {

/// Only the leader's result covers the whole sub-group.
template <class Group, class T, class BinaryOperation>
T reduce_to_leader(Group g, T x, BinaryOperation op) {
  // The maximum size is a constant, so the loop unrolls.
  for (std::uint32_t delta = 1; delta < __scythe_sub_group_max_size();
       delta *= 2) {
    const T later = shift_group_left(g, x, delta);
    if (g.get_local_linear_id() + delta < g.get_local_linear_range())
      x = op(x, later);
  }
  return x;
}

} // namespace detail

template <class Group, class T, class BinaryOperation>
detail::if_group<Group, T> reduce_over_group(Group g, T x, BinaryOperation op) {
  return group_broadcast(g, detail::reduce_to_leader(g, x, op));
}

template <class Group, class V, class T, class BinaryOperation>
detail::if_group<Group, T> reduce_over_group(Group g, V x, T init,
                                             BinaryOperation op) {
  return op(init, reduce_over_group(g, static_cast<T>(x), op));
}

template <class Group, class T, class BinaryOperation>
detail::if_group<Group, T> inclusive_scan_over_group(Group g, T x,
                                                     BinaryOperation op) {
  for (std::uint32_t delta = 1; delta < __scythe_sub_group_max_size();
       delta *= 2) {
    const T earlier = shift_group_right(g, x, delta);
    if (g.get_local_linear_id() >= delta)
      x = op(earlier, x);
  }
  return x;
}

template <class Group, class V, class BinaryOperation, class T>
detail::if_group<Group, T>
inclusive_scan_over_group(Group g, V x, BinaryOperation op, T init) {
  return op(init, inclusive_scan_over_group(g, static_cast<T>(x), op));
}

template <class Group, class V, class T, class BinaryOperation>
detail::if_group<Group, T> exclusive_scan_over_group(Group g, V x, T init,
                                                     BinaryOperation op) {
  const T earlier =
      shift_group_right(g, inclusive_scan_over_group(g, x, op, init));
  return g.leader() ? init : earlier;
}

template <class Group, class T, class BinaryOperation>
detail::if_group<Group, T> exclusive_scan_over_group(Group g, T x,
                                                     BinaryOperation op) {
  static_assert(has_known_identity_v<BinaryOperation, T>,
                "this operation has no known identity: pass an initial value");
  return exclusive_scan_over_group(g, x, known_identity_v<BinaryOperation, T>,
                                   op);
}

template <class Group>
detail::if_group<Group, bool> any_of_group(Group g, bool predicate) {
  return reduce_over_group(g, std::uint32_t{predicate}, bit_or<>{}) != 0;
}

template <class Group>
detail::if_group<Group, bool> all_of_group(Group g, bool predicate) {
  return !any_of_group(g, !predicate);
}

template <class Group>
detail::if_group<Group, bool> none_of_group(Group g, bool predicate) {
  return !any_of_group(g, predicate);
}

#define SCYTHE_VOTE_ON_VALUE(name)                                             \
  template <class Group, class T, class Predicate>                             \
  detail::if_group<Group, bool> name(Group g, T x, Predicate predicate) {      \
    return name(g, static_cast<bool>(predicate(x)));                           \
  }
SCYTHE_VOTE_ON_VALUE(any_of_group)
SCYTHE_VOTE_ON_VALUE(all_of_group)
SCYTHE_VOTE_ON_VALUE(none_of_group)
#undef SCYTHE_VOTE_ON_VALUE

} // namespace sycl

#endif
