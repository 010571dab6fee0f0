// Chooses the type in which a built-in function computes.
//
// Each built-in is one variadic template. That is less specialised than
// anything in <cmath> or <algorithm>, so after `using namespace sycl` an
// unqualified call is never ambiguous.

#ifndef SYCL_DETAIL_BUILTIN_TYPES_HPP
#define SYCL_DETAIL_BUILTIN_TYPES_HPP

#include <cstddef>
#include <type_traits>

namespace sycl::detail {

// Declared only: what an argument, or an object that converts to it, counts as.
float scalar_of(float);
double scalar_of(double);
template <class T,
          std::enable_if_t<std::is_integral_v<T> || std::is_enum_v<T>, int> = 0>
int scalar_of(T);

template <class... Args>
using scalar_sum_t = decltype((detail::scalar_of(std::declval<Args>()) + ...));

/// The widest floating-point type among Arity arguments; as in <cmath>, double
/// if all are integers.
template <std::size_t Arity, class... Args>
using real_t = std::enable_if_t<
    sizeof...(Args) == Arity,
    std::conditional_t<std::is_same_v<scalar_sum_t<Args...>, float>, float,
                       double>>;

/// The type that Arity arguments share after the usual arithmetic conversions,
/// or their own if they all have the same.
template <std::size_t Arity, class... Args>
using number_t = std::enable_if_t<sizeof...(Args) == Arity &&
                                      (std::is_arithmetic_v<Args> && ...),
                                  std::common_type_t<Args...>>;

template <std::size_t Arity, class... Args>
using integer_t = std::enable_if_t<(std::is_integral_v<Args> && ...),
                                   number_t<Arity, Args...>>;

} // namespace sycl::detail

/// Defines `name`, which converts its arguments to the type T that `chooser`
/// picks and passes them to `implementation`. Those live in detail::scalar,
/// where argument-dependent lookup on a SYCL object does not find them. The
/// parentheses keep <windows.h>'s min and max macros off.
#define SCYTHE_BUILTIN(name, chooser, arity, implementation)                   \
  template <class... Args, class T = detail::chooser<arity, Args...>>          \
  auto(name)(Args... args) noexcept {                                          \
    return implementation(static_cast<T>(args)...);                            \
  }

#endif
