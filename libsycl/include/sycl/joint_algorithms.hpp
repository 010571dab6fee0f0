// Reductions, scans and votes that a group runs together on a range of memory.
//
// Each starts with a barrier, since the group may just have written the range.

#ifndef SYCL_JOINT_ALGORITHMS_HPP
#define SYCL_JOINT_ALGORITHMS_HPP

#include <sycl/detail/collectives.hpp>
#include <sycl/detail/work_sharing.hpp>
#include <sycl/functional.hpp>
#include <sycl/group_functions.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace sycl {
namespace detail {

template <class Ptr>
using pointee_t = std::decay_t<decltype(*std::declval<Ptr &>())>;

template <class T, class Ptr>
T element_as(const Ptr &first, std::size_t index) {
  return static_cast<T>(first[static_cast<std::ptrdiff_t>(index)]);
}

/// The range must not be empty.
template <class T, class Group, class Ptr, class BinaryOperation>
T reduce_range(Group g, Ptr first, std::size_t count, BinaryOperation op) {
  operation_on<T, BinaryOperation> combine{op};
  const work_share share(count, g.get_local_linear_id(),
                         g.get_local_linear_range());
  const bool has_share = share.begin < share.end;
  T own = element_as<T>(first, has_share ? share.begin : 0);
  for (std::size_t i = share.begin + share.step; i < share.end; i += share.step)
    own = combine(own, element_as<T>(first, i));

  if constexpr (has_known_identity_v<BinaryOperation, T>) {
    constexpr T identity = known_identity_v<BinaryOperation, T>;
    return detail::reduce(g, has_share ? own : identity, combine);
  } else {
    return detail::broadcast(
        g, detail::scan_inclusive(g, own, combine),
        static_cast<typename Group::linear_id_type>(share.takers - 1));
  }
}

/// Starts from `carry` if `has_carry`, which an exclusive scan needs.
template <bool IsInclusive, class Group, class InPtr, class OutPtr, class T,
          class BinaryOperation>
OutPtr scan_range(Group g, InPtr first, std::size_t count, OutPtr result,
                  T carry, bool has_carry, BinaryOperation op) {
  operation_on<T, BinaryOperation> combine{op};
  const std::size_t self = g.get_local_linear_id();
  // Work-items that run one after another gain nothing by sharing the job.
  const bool is_serial = __scythe_runs_in_order();
  const std::size_t step = is_serial ? 1 : g.get_local_linear_range();
  const std::size_t end = is_serial && self != 0 ? 0 : count;
  for (std::size_t start = 0; start < end; start += step) {
    const std::size_t i = start + self;
    // What those past the end pass affects no result before it.
    const T x = element_as<T>(first, i < count ? i : count - 1);
    scan_result<T> sums{x, x};
    if (!__scythe_runs_in_order())
      sums = detail::scan(g, x, combine);

    T sum = carry;
    if (self != 0)
      sum = has_carry ? combine(carry, sums.earlier) : sums.earlier;
    if constexpr (IsInclusive)
      sum = has_carry || self != 0 ? combine(sum, x) : x;
    if (i < count)
      result[static_cast<std::ptrdiff_t>(i)] =
          static_cast<pointee_t<OutPtr>>(sum);
    carry = has_carry ? combine(carry, sums.total) : sums.total;
    has_carry = true;
  }
  sycl::group_barrier(g);
  return result + static_cast<std::ptrdiff_t>(count);
}

} // namespace detail

template <class Group, class Ptr, class Predicate>
detail::if_group<Group, bool> joint_any_of(Group g, Ptr first, Ptr last,
                                           Predicate predicate) {
  sycl::group_barrier(g);
  const detail::work_share share(last - first, g.get_local_linear_id(),
                                 g.get_local_linear_range());
  bool found = false;
  for (std::size_t i = share.begin; i < share.end && !found; i += share.step)
    found = static_cast<bool>(predicate(first[static_cast<std::ptrdiff_t>(i)]));
  return detail::vote_any(g, found);
}

template <class Group, class Ptr, class Predicate>
detail::if_group<Group, bool> joint_none_of(Group g, Ptr first, Ptr last,
                                            Predicate predicate) {
  return !sycl::joint_any_of(g, first, last, predicate);
}

template <class Group, class Ptr, class Predicate>
detail::if_group<Group, bool> joint_all_of(Group g, Ptr first, Ptr last,
                                           Predicate predicate) {
  return !sycl::joint_any_of(g, first, last,
                             [&](auto &&x) -> bool { return !predicate(x); });
}

template <class Group, class Ptr, class T, class BinaryOperation>
detail::if_group<Group, T> joint_reduce(Group g, Ptr first, Ptr last, T init,
                                        BinaryOperation op) {
  sycl::group_barrier(g);
  if (first == last)
    return init;
  return static_cast<T>(
      op(init, detail::reduce_range<T>(g, first, last - first, op)));
}

template <class Group, class Ptr, class BinaryOperation>
detail::if_group<Group, detail::pointee_t<Ptr>>
joint_reduce(Group g, Ptr first, Ptr last, BinaryOperation op) {
  using T = detail::pointee_t<Ptr>;
  sycl::group_barrier(g);
  if (first != last)
    return detail::reduce_range<T>(g, first, last - first, op);
  if constexpr (has_known_identity_v<BinaryOperation, T>)
    return detail::required_identity<BinaryOperation, T>();
  else
    return T();
}

template <class Group, class InPtr, class OutPtr, class T,
          class BinaryOperation>
detail::if_group<Group, OutPtr>
joint_exclusive_scan(Group g, InPtr first, InPtr last, OutPtr result, T init,
                     BinaryOperation op) {
  sycl::group_barrier(g);
  return detail::scan_range<false>(g, first, last - first, result, init, true,
                                   op);
}

template <class Group, class InPtr, class OutPtr, class BinaryOperation>
detail::if_group<Group, OutPtr> joint_exclusive_scan(Group g, InPtr first,
                                                     InPtr last, OutPtr result,
                                                     BinaryOperation op) {
  return sycl::joint_exclusive_scan(
      g, first, last, result,
      detail::required_identity<BinaryOperation, detail::pointee_t<OutPtr>>(),
      op);
}

template <class Group, class InPtr, class OutPtr, class T,
          class BinaryOperation>
detail::if_group<Group, OutPtr>
joint_inclusive_scan(Group g, InPtr first, InPtr last, OutPtr result,
                     BinaryOperation op, T init) {
  sycl::group_barrier(g);
  return detail::scan_range<true>(g, first, last - first, result, init, true,
                                  op);
}

template <class Group, class InPtr, class OutPtr, class BinaryOperation>
detail::if_group<Group, OutPtr> joint_inclusive_scan(Group g, InPtr first,
                                                     InPtr last, OutPtr result,
                                                     BinaryOperation op) {
  sycl::group_barrier(g);
  if (first == last)
    return result;
  // The first element only gives the carry a value, which goes unused.
  return detail::scan_range<true>(
      g, first, last - first, result,
      detail::element_as<detail::pointee_t<OutPtr>>(first, 0), false, op);
}

} // namespace sycl

#endif
