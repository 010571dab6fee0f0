// Barriers, and the exchange of values between work-items.

#ifndef SYCL_GROUP_FUNCTIONS_HPP
#define SYCL_GROUP_FUNCTIONS_HPP

#include <sycl/atomic_fence.hpp>
#include <sycl/detail/collectives.hpp>
#include <sycl/detail/primitives.hpp>
#include <sycl/group.hpp>
#include <sycl/sub_group.hpp>

#include <type_traits>

namespace sycl {

template <class T>
struct is_group : std::false_type {};
template <int Dimensions>
struct is_group<group<Dimensions>> : std::true_type {};
template <>
struct is_group<sub_group> : std::true_type {};

template <class T>
inline constexpr bool is_group_v = is_group<T>::value;

namespace detail {

template <class Group, class Result>
using if_group = std::enable_if_t<is_group_v<Group>, Result>;

} // namespace detail

template <class Group>
[[gnu::always_inline]] inline detail::if_group<Group, void>
group_barrier(Group, memory_scope scope = Group::fence_scope) noexcept {
  // The barrier itself orders memory only within its own group.
  const bool is_wider = scope > Group::fence_scope;
  if (is_wider)
    atomic_fence(memory_order::release, scope);
  if constexpr (std::is_same_v<Group, sub_group>)
    __scythe_sub_group_barrier();
  else
    __scythe_group_barrier();
  if (is_wider)
    atomic_fence(memory_order::acquire, scope);
}

template <class Group, class T>
detail::if_group<Group, T>
group_broadcast(Group g, T x,
                typename Group::linear_id_type local_linear_id = 0) noexcept {
  return detail::broadcast(g, x, local_linear_id);
}

template <class Group, class T>
detail::if_group<Group, T>
group_broadcast(Group g, T x, typename Group::id_type local_id) noexcept {
  return detail::broadcast(g, x,
                           detail::linearize(local_id, g.get_local_range()));
}

template <class Group, class T>
detail::if_group<Group, T>
select_from_group(Group g, T x,
                  typename Group::id_type remote_local_id) noexcept {
  return detail::shuffle(g, x, remote_local_id[0]);
}

template <class Group, class T>
detail::if_group<Group, T>
shift_group_left(Group g, T x,
                 typename Group::linear_id_type delta = 1) noexcept {
  return detail::shuffle(g, x, g.get_local_linear_id() + delta);
}

template <class Group, class T>
detail::if_group<Group, T>
shift_group_right(Group g, T x,
                  typename Group::linear_id_type delta = 1) noexcept {
  return detail::shuffle(g, x, g.get_local_linear_id() - delta);
}

template <class Group, class T>
detail::if_group<Group, T>
permute_group_by_xor(Group g, T x,
                     typename Group::linear_id_type mask) noexcept {
  return detail::shuffle(g, x, g.get_local_linear_id() ^ mask);
}

} // namespace sycl

#endif
