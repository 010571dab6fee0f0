// The maths functions that write a second result, through a plain pointer or a
// multi_ptr.

#ifndef SYCL_BUILTINS_TWO_RESULTS_HPP
#define SYCL_BUILTINS_TWO_RESULTS_HPP

#include <sycl/builtins/math.hpp>
#include <sycl/detail/builtin_types.hpp>

#include <cstddef>
#include <limits>
#include <type_traits>

namespace sycl {
namespace detail::scalar {

template <class T>
T sincos(T x, T &cosine) noexcept {
  cosine = sycl::cos(x);
  return sycl::sin(x);
}

/// Computes in T for a result of type Rounded, which must stay below 1.
template <class Rounded, class T>
T fract(T x, T &whole) noexcept {
  whole = sycl::floor(x);
  if (x == 0 || __builtin_isinf(x))
    return sycl::copysign(T{0}, x);
  constexpr T limit = 1 - 1 / T(1ULL << std::numeric_limits<Rounded>::digits);
  return x - whole > limit ? limit : x - whole;
}

/// The sign is 0 at a pole.
template <class T>
T lgamma_r(T x, int &sign) noexcept {
  const T below = sycl::floor(x);
  const bool is_even = below == 2 * sycl::floor(below / 2);
  sign = x > 0 ? 1 : !(below < x) ? 0 : is_even ? 1 : -1;
  return sycl::lgamma(x);
}

/// SYCL wants seven bits of the quotient, and C promises only three.
template <class T>
T remquo(T x, T y, int &quotient) noexcept {
  constexpr int period = 128;
  const T rest = sycl::remainder(x, y);
  const T divisor = sycl::fabs(y);
  const T dividend = sycl::fmod(sycl::fabs(x), period * divisor);
  const T times = dividend / divisor - (x < 0 ? -rest : rest) / divisor;
  const int bits = __builtin_isnan(rest) ? 0 : int(times + T{0.5f}) % period;
  quotient = (x < 0) == (y < 0) ? bits : -bits;
  return rest;
}

} // namespace detail::scalar

namespace detail::builtin {

/// T, if the second results can be written through Pointer.
template <class T, class Second, class Pointer,
          class = decltype(*std::declval<Pointer &>() =
                               std::declval<rebind_t<T, Second> &>()),
          class Pointee =
              std::remove_reference_t<decltype(*std::declval<Pointer &>())>>
using writing_t = std::enable_if_t<lanes<Pointee> == lanes<T>, T>;

template <class T, class Second, class Function, class Pointer, class... Args>
T with_second_result(Function function, Pointer destination,
                     const Args &...args) noexcept {
  using wide = widened_t<element_t<T>>;
  widened_t<Second> seconds[lanes<T>] = {};
  const T firsts = builtin::generate<T>([&](std::size_t i) {
    return element_t<T>(function(wide(lane<T>(args, i))..., seconds[i]));
  });
  *destination =
      builtin::generate<T>([&](std::size_t i) { return Second(seconds[i]); });
  return firsts;
}

} // namespace detail::builtin

// For scalars, the specification's one template parameter is the pointer. The
// second overload serves a call that names it.
#define SCYTHE_TWO_RESULTS(name, Second, implementation)                       \
  template <class X, class Pointer,                                            \
            class T = detail::builtin::common_t<detail::builtin::reals, 1, X>, \
            class E = detail::builtin::element_t<T>>                           \
  detail::builtin::writing_t<T, Second, Pointer> name(                         \
      X x, Pointer second) noexcept {                                          \
    return detail::builtin::with_second_result<T, Second>(                     \
        [](auto value, auto &out) { return implementation(value, out); },      \
        second, x);                                                            \
  }                                                                            \
  template <class Pointer, class X>                                            \
  auto name(X x, std::decay_t<Pointer> second) noexcept                        \
      -> decltype(sycl::name<X, Pointer>(x, second)) {                         \
    return sycl::name<X, Pointer>(x, second);                                  \
  }
SCYTHE_TWO_RESULTS(fract, E, detail::scalar::fract<E>)
SCYTHE_TWO_RESULTS(frexp, int, detail::scalar::frexp)
SCYTHE_TWO_RESULTS(lgamma_r, int, detail::scalar::lgamma_r)
SCYTHE_TWO_RESULTS(modf, E, detail::scalar::modf)
SCYTHE_TWO_RESULTS(sincos, E, detail::scalar::sincos)
#undef SCYTHE_TWO_RESULTS

template <class X, class Y, class Pointer,
          class T = detail::builtin::common_t<detail::builtin::reals, 2, X, Y>>
detail::builtin::writing_t<T, int, Pointer> remquo(X x, Y y,
                                                   Pointer quotient) noexcept {
  return detail::builtin::with_second_result<T, int>(
      [](auto a, auto b, int &out) {
        return detail::scalar::remquo(a, b, out);
      },
      quotient, x, y);
}

template <class Pointer, class X, class Y>
auto remquo(X x, Y y, std::decay_t<Pointer> quotient) noexcept
    -> decltype(sycl::remquo<X, Y, Pointer>(x, y, quotient)) {
  return sycl::remquo<X, Y, Pointer>(x, y, quotient);
}

} // namespace sycl

#endif
