// Reductions, scans and votes on the values that a group's work-items hold.

#ifndef SYCL_GROUP_ALGORITHMS_HPP
#define SYCL_GROUP_ALGORITHMS_HPP

#include <sycl/detail/collectives.hpp>
#include <sycl/functional.hpp>
#include <sycl/group_functions.hpp>

namespace sycl {

template <class Group, class T, class BinaryOperation>
detail::if_group<Group, T> reduce_over_group(Group g, T x, BinaryOperation op) {
  return detail::reduce(g, x, detail::operation_on<T, BinaryOperation>{op});
}

template <class Group, class V, class T, class BinaryOperation>
detail::if_group<Group, T> reduce_over_group(Group g, V x, T init,
                                             BinaryOperation op) {
  detail::operation_on<T, BinaryOperation> combine{op};
  return combine(init, detail::reduce(g, static_cast<T>(x), combine));
}

template <class Group, class T, class BinaryOperation>
detail::if_group<Group, T> inclusive_scan_over_group(Group g, T x,
                                                     BinaryOperation op) {
  return detail::scan_inclusive(g, x,
                                detail::operation_on<T, BinaryOperation>{op});
}

template <class Group, class V, class BinaryOperation, class T>
detail::if_group<Group, T>
inclusive_scan_over_group(Group g, V x, BinaryOperation op, T init) {
  detail::operation_on<T, BinaryOperation> combine{op};
  return combine(init, detail::scan_inclusive(g, static_cast<T>(x), combine));
}

template <class Group, class V, class T, class BinaryOperation>
detail::if_group<Group, T> exclusive_scan_over_group(Group g, V x, T init,
                                                     BinaryOperation op) {
  detail::operation_on<T, BinaryOperation> combine{op};
  const T earlier = detail::scan_exclusive(g, static_cast<T>(x), combine);
  return g.leader() ? init : combine(init, earlier);
}

template <class Group, class T, class BinaryOperation>
detail::if_group<Group, T> exclusive_scan_over_group(Group g, T x,
                                                     BinaryOperation op) {
  return sycl::exclusive_scan_over_group(
      g, x, detail::required_identity<BinaryOperation, T>(), op);
}

template <class Group>
detail::if_group<Group, bool> any_of_group(Group g, bool predicate) {
  return detail::vote_any(g, predicate);
}

template <class Group>
detail::if_group<Group, bool> all_of_group(Group g, bool predicate) {
  return !detail::vote_any(g, !predicate);
}

template <class Group>
detail::if_group<Group, bool> none_of_group(Group g, bool predicate) {
  return !detail::vote_any(g, predicate);
}

#define SCYTHE_VOTE_ON_VALUE(name)                                             \
  template <class Group, class T, class Predicate>                             \
  detail::if_group<Group, bool> name(Group g, T x, Predicate predicate) {      \
    return sycl::name(g, static_cast<bool>(predicate(x)));                     \
  }
SCYTHE_VOTE_ON_VALUE(any_of_group)
SCYTHE_VOTE_ON_VALUE(all_of_group)
SCYTHE_VOTE_ON_VALUE(none_of_group)
#undef SCYTHE_VOTE_ON_VALUE

} // namespace sycl

#endif
