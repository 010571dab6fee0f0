// The maths functions that the C library lacks, written above those it has.

#ifndef SYCL_BUILTINS_DERIVED_MATH_HPP
#define SYCL_BUILTINS_DERIVED_MATH_HPP

#include <sycl/builtins/math.hpp>
#include <sycl/detail/builtin_types.hpp>

#include <limits>

namespace sycl {
namespace detail::scalar {

template <class T>
T mad(T a, T b, T c) noexcept {
  return a * b + c;
}

template <class T>
T maxmag(T x, T y) noexcept {
  const T a = sycl::fabs(x), b = sycl::fabs(y);
  return a > b ? x : b > a ? y : sycl::fmax(x, y);
}

template <class T>
T minmag(T x, T y) noexcept {
  const T a = sycl::fabs(x), b = sycl::fabs(y);
  return a < b ? x : b < a ? y : sycl::fmin(x, y);
}

template <class T>
T powr(T x, T y) noexcept {
  const bool is_undefined = !(x >= 0) || __builtin_isnan(y) ||
                            (y == 0 && (x == 0 || __builtin_isinf(x))) ||
                            (x == 1 && __builtin_isinf(y));
  return is_undefined ? std::numeric_limits<T>::quiet_NaN()
                      : sycl::pow(sycl::fabs(x), y);
}

} // namespace detail::scalar

SCYTHE_BUILTIN(mad, real_t, 3, detail::scalar::mad)
SCYTHE_BUILTIN(maxmag, real_t, 2, detail::scalar::maxmag)
SCYTHE_BUILTIN(minmag, real_t, 2, detail::scalar::minmag)
SCYTHE_BUILTIN(powr, real_t, 2, detail::scalar::powr)

template <class X, class T = detail::real_t<1, X>>
T pown(X x, int n) noexcept {
  // A float cannot hold every int, but it holds both of these parts.
  const int low = n % 256;
  if (n > -(1 << 24) && n < (1 << 24))
    return sycl::pow(static_cast<T>(x), n);
  return sycl::pow(static_cast<T>(x), n - low) *
         sycl::pow(static_cast<T>(x), low);
}

template <class X, class Pointer, class T = detail::real_t<1, X>>
T fract(X argument, Pointer whole) noexcept {
  const T x = argument;
  const T below = sycl::floor(x);
  *whole = below;
  if (x == 0 || __builtin_isinf(x))
    return sycl::copysign(T{0}, x);
  // A tiny negative x would round to 1.
  constexpr T limit = 1 - std::numeric_limits<T>::epsilon() / 2;
  return x - below > limit ? limit : x - below;
}

} // namespace sycl

#endif
