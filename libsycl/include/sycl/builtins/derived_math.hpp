// The maths functions that the C library lacks, written above those it has. One
// on float uses no double, which a device may lack.

#ifndef SYCL_BUILTINS_DERIVED_MATH_HPP
#define SYCL_BUILTINS_DERIVED_MATH_HPP

#include <sycl/bit_cast.hpp>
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

template <class T>
T pown(T x, int n) noexcept {
  // Each product costs at most 1 ULP.
  if (n >= 0 && n <= 8) {
    T power = 1;
    for (int i = 0; i < n; ++i)
      power *= x;
    return power;
  }
  if (n > -(1 << 24) && n < (1 << 24))
    return sycl::pow(x, n);
  // A float cannot hold every int, but it holds both of these parts.
  const int low = n % 256;
  return sycl::pow(x, n - low) * sycl::pow(x, low);
}

template <class T>
T rootn(T x, int n) noexcept {
  const bool is_odd = n % 2 != 0;
  if (n == 0 || (x < 0 && !is_odd))
    return std::numeric_limits<T>::quiet_NaN();
  // The error of 1 / n grows with the logarithm of the root, so that is brought
  // near 1.
  int exponent = 0;
  scalar::frexp(x, exponent);
  const int scale = exponent / n;
  const T reduced = scalar::ldexp(sycl::fabs(x), -scale * n);
  const T root = scalar::ldexp(sycl::pow(reduced, 1 / T(n)), scale);
  return is_odd ? sycl::copysign(root, x) : root;
}

inline constexpr double pi = 3.14159265358979323846;

template <class T>
T over_pi(T angle) noexcept {
  constexpr T factor = static_cast<T>(1 / pi);
  return angle * factor;
}

constexpr double taylor_coefficient(int power) noexcept {
  return power == 0 ? 1 : taylor_coefficient(power - 1) * pi / power;
}

/// The Taylor series of cos(pi x) or sin(pi x), from the term in x^Power on and
/// divided by that. It has enough terms for |x| <= 1/4.
template <int Power, class T>
T taylor_tail(T square) noexcept {
  constexpr T coefficient = static_cast<T>(taylor_coefficient(Power));
  if constexpr (Power >= (sizeof(T) == 4 ? 9 : 16))
    return coefficient;
  else
    return coefficient - square * scalar::taylor_tail<Power + 2>(square);
}

template <class T>
struct sine_and_cosine {
  T sine, cosine;
};

/// Every step of the reduction is exact.
template <class T>
sine_and_cosine<T> sincospi(T x) noexcept {
  const T angle = x - 2 * sycl::rint(x * T{0.5f}), size = sycl::fabs(angle);
  const bool is_obtuse = size > T{0.5f};
  const T acute = is_obtuse ? 1 - size : size;
  const bool is_steep = acute > T{0.25f};
  const T r = is_steep ? T{0.5f} - acute : acute;
  const T small = r * scalar::taylor_tail<1>(r * r);
  const T large = scalar::taylor_tail<0>(r * r);
  const T sine = is_steep ? large : small, cosine = is_steep ? small : large;
  return {sycl::copysign(sine, sine == 0 ? x : angle),
          is_obtuse ? -cosine : cosine};
}

template <class T>
T sinpi(T x) noexcept {
  return scalar::sincospi(x).sine;
}

template <class T>
T cospi(T x) noexcept {
  return scalar::sincospi(x).cosine;
}

template <class T>
T tanpi(T x) noexcept {
  const sine_and_cosine<T> both = scalar::sincospi(x);
  return both.sine / both.cosine;
}

template <class Code>
auto nan(Code code) noexcept {
  constexpr int bytes = sizeof(Code);
  constexpr int code_bits = bytes == 2 ? 9 : bytes == 4 ? 22 : 51;
  constexpr Code quiet = Code(Code(-1) >> 1 >> code_bits << code_bits);
  return sycl::bit_cast<builtin::widest_t<bytes>>(
      Code(quiet | (code & ((Code{1} << code_bits) - 1))));
}

} // namespace detail::scalar

SCYTHE_WIDENED(mad, 3, detail::scalar::mad)
SCYTHE_WIDENED(maxmag, 2, detail::scalar::maxmag)
SCYTHE_WIDENED(minmag, 2, detail::scalar::minmag)
SCYTHE_WIDENED(powr, 2, detail::scalar::powr)
SCYTHE_WIDENED(sinpi, 1, detail::scalar::sinpi)
SCYTHE_WIDENED(cospi, 1, detail::scalar::cospi)
SCYTHE_WIDENED(tanpi, 1, detail::scalar::tanpi)

#define SCYTHE_OVER_PI(name, arity)                                            \
  SCYTHE_ELEMENTWISE(                                                          \
      name##pi, reals, arity,                                                  \
      return T(detail::scalar::over_pi(sycl::name(                             \
          detail::builtin::widened_t<T>(static_cast<T>(args))...)));)
SCYTHE_OVER_PI(acos, 1)
SCYTHE_OVER_PI(asin, 1)
SCYTHE_OVER_PI(atan, 1)
SCYTHE_OVER_PI(atan2, 2)
#undef SCYTHE_OVER_PI

#define SCYTHE_WITH_INTEGER(name)                                              \
  template <class X, class N,                                                  \
            class T = detail::builtin::common_t<detail::builtin::reals, 1, X>, \
            class Ints = detail::builtin::rebind_t<T, int>,                    \
            std::enable_if_t<detail::builtin::fits<Ints, N>, int> = 0>         \
  T name(X x, N n) noexcept {                                                  \
    using namespace detail::builtin;                                           \
    return generate<T>([&](std::size_t i) {                                    \
      const widened_t<element_t<T>> value = lane<T>(x, i);                     \
      return element_t<T>(detail::scalar::name(value, lane<Ints>(n, i)));      \
    });                                                                        \
  }
SCYTHE_WITH_INTEGER(ldexp)
SCYTHE_WITH_INTEGER(pown)
SCYTHE_WITH_INTEGER(rootn)
#undef SCYTHE_WITH_INTEGER

#define SCYTHE_NAN(Code)                                                       \
  inline detail::builtin::widest_t<sizeof(Code)> nan(Code code) noexcept {     \
    return detail::scalar::nan(code);                                          \
  }
SCYTHE_NAN(unsigned short)
SCYTHE_NAN(unsigned)
SCYTHE_NAN(unsigned long)
SCYTHE_NAN(unsigned long long)
#undef SCYTHE_NAN

template <class Codes,
          std::enable_if_t<detail::builtin::is_vector<Codes>, int> = 0,
          class = decltype(sycl::nan(detail::builtin::element_t<Codes>()))>
auto nan(Codes codes) noexcept {
  return detail::builtin::generate<Codes>(
      [&](std::size_t i) { return sycl::nan(codes[i]); });
}

} // namespace sycl

#endif
