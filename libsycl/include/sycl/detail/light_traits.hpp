// For questions that every kernel asks. The standard traits answer them through
// a dozen class templates each.

#ifndef SYCL_DETAIL_LIGHT_TRAITS_HPP
#define SYCL_DETAIL_LIGHT_TRAITS_HPP

#include <type_traits>
#include <utility>

namespace sycl::detail {

template <class Void, class F, class... Args>
inline constexpr bool is_callable_if = false;
template <class F, class... Args>
inline constexpr bool is_callable_if<
    decltype(void(std::declval<F>()(std::declval<Args>()...))), F, Args...> =
    true;

/// As std::is_invocable_v, for what is not a pointer to a member.
template <class F, class... Args>
inline constexpr bool is_callable_v = is_callable_if<void, F, Args...>;

/// As std::is_convertible_v, to a type that a parameter can have.
template <class From, class To>
inline constexpr bool converts_to_v = is_callable_if<void, void (*)(To), From>;

} // namespace sycl::detail

#endif
