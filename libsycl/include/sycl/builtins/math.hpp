// The maths functions that the C library has too. The compiler maps Clang's
// built-ins to each target's maths library.

#ifndef SYCL_BUILTINS_MATH_HPP
#define SYCL_BUILTINS_MATH_HPP

#include <sycl/bit_cast.hpp>
#include <sycl/detail/builtin_types.hpp>
#include <sycl/detail/libc/basics.hpp>
#include <sycl/detail/mingw_math.hpp>
#include <sycl/detail/primitives.hpp>

#include <cstdint>
#include <type_traits>

namespace sycl {

/// Returns a Result from the C function for T, which for a half is float's.
#define SCYTHE_BY_PRECISION(Result, function, ...)                             \
  if constexpr (std::is_same_v<T, double>)                                     \
    return function(__VA_ARGS__);                                              \
  else                                                                         \
    return static_cast<Result>(SCYTHE_FOR_FLOAT(function)(__VA_ARGS__));
#define SCYTHE_FOR_FLOAT(function) function##f

namespace detail::scalar {

template <class T>
T cbrt(T x) noexcept {
  const T root = [x] { SCYTHE_BY_PRECISION(T, __builtin_cbrt, x) }();
#ifndef __SYCL_DEVICE_ONLY__
  // glibc's can be off by 4 ULP, where SYCL allows 2.
  if (__builtin_isnormal(root))
    return root + (x / (root * root) - root) / 3;
#endif
  return root;
}

template <class T>
T fdim(T x, T y) noexcept {
  return x <= y ? 0 : x - y;
}

/// For a 16-bit type, whose products a float holds exactly. The sum is rounded
/// to odd, so that rounding it again gives what rounding once would.
template <class T>
T small_fma(float a, float b, float c) noexcept {
  const float product = a * b;
  if (__builtin_isinf(product))
    return __builtin_fmaf(a, b, c);
  const float sum = product + c, share = sum - product;
  const float lost = (product - (sum - share)) + (c - share);
  if (!__builtin_islessgreater(lost, 0.0f))
    return sum;
  const bool is_too_large = (lost < 0) != (sum < 0);
  return sycl::bit_cast<float>(
      (sycl::bit_cast<std::uint32_t>(sum) - is_too_large) | 1);
}

template <class T>
T fma(T a, T b, T c) noexcept {
  if constexpr (std::is_same_v<T, half>) {
#ifdef __SYCL_DEVICE_ONLY__
    return sycl::bit_cast<half>(__builtin_fmaf16(sycl::bit_cast<_Float16>(a),
                                                 sycl::bit_cast<_Float16>(b),
                                                 sycl::bit_cast<_Float16>(c)));
#else
    return scalar::small_fma<T>(a, b, c);
#endif
  } else {
    SCYTHE_BY_PRECISION(T, SCYTHE_ACCURATE(fma), a, b, c)
  }
}

template <class T>
T nextafter(T x, T y) noexcept {
  if constexpr (std::is_same_v<T, half>) {
    const float from = x, to = y;
    if (!__builtin_islessgreater(from, to))
      return __builtin_isnan(from) ? x : y;
    const int bits = from == 0 ? sycl::bit_cast<std::uint16_t>(y) & 0x8000
                               : sycl::bit_cast<std::uint16_t>(x);
    const bool grows = from == 0 || (from < to) == (from > 0);
    return sycl::bit_cast<half>(std::uint16_t(grows ? bits + 1 : bits - 1));
  } else {
    SCYTHE_BY_PRECISION(T, __builtin_nextafter, x, y)
  }
}

template <class T>
T ldexp(T x, int exponent) noexcept {
  SCYTHE_BY_PRECISION(T, __builtin_ldexp, x, exponent)
}

template <class T>
T frexp(T x, int &exponent) noexcept {
  SCYTHE_BY_PRECISION(T, __builtin_frexp, x, &exponent)
}

template <class T>
T modf(T x, T &whole) noexcept {
  SCYTHE_BY_PRECISION(T, __builtin_modf, x, &whole)
}

} // namespace detail::scalar

#define SCYTHE_MAPPED(name, arity, Result, function)                           \
  SCYTHE_ELEMENTWISE(                                                          \
      name, reals, arity,                                                      \
      SCYTHE_BY_PRECISION(Result, function, static_cast<T>(args)...))
#define SCYTHE_LIBM(name, arity) SCYTHE_MAPPED(name, arity, T, __builtin_##name)
SCYTHE_LIBM(acos, 1)
SCYTHE_LIBM(asin, 1)
SCYTHE_LIBM(asinh, 1)
SCYTHE_LIBM(atan, 1)
SCYTHE_LIBM(atan2, 2)
SCYTHE_LIBM(atanh, 1)
SCYTHE_LIBM(ceil, 1)
SCYTHE_LIBM(copysign, 2)
SCYTHE_LIBM(cosh, 1)
SCYTHE_LIBM(erf, 1)
SCYTHE_LIBM(exp, 1)
SCYTHE_LIBM(exp2, 1)
SCYTHE_LIBM(expm1, 1)
SCYTHE_LIBM(fabs, 1)
SCYTHE_LIBM(floor, 1)
SCYTHE_LIBM(fmax, 2)
SCYTHE_LIBM(fmin, 2)
SCYTHE_LIBM(fmod, 2)
SCYTHE_LIBM(hypot, 2)
SCYTHE_LIBM(log, 1)
SCYTHE_LIBM(log2, 1)
SCYTHE_LIBM(log10, 1)
SCYTHE_LIBM(log1p, 1)
SCYTHE_LIBM(logb, 1)
SCYTHE_LIBM(remainder, 2)
SCYTHE_LIBM(rint, 1)
SCYTHE_LIBM(sinh, 1)
SCYTHE_LIBM(sqrt, 1)
SCYTHE_LIBM(tan, 1)
SCYTHE_LIBM(tanh, 1)
SCYTHE_LIBM(trunc, 1)
SCYTHE_MAPPED(acosh, 1, T, SCYTHE_ACCURATE(acosh))
SCYTHE_MAPPED(cos, 1, T, SCYTHE_ACCURATE(cos))
SCYTHE_MAPPED(erfc, 1, T, SCYTHE_ACCURATE(erfc))
SCYTHE_MAPPED(exp10, 1, T, SCYTHE_ACCURATE(exp10))
SCYTHE_MAPPED(lgamma, 1, T, SCYTHE_ACCURATE(lgamma))
SCYTHE_MAPPED(pow, 2, T, SCYTHE_ACCURATE(pow))
SCYTHE_MAPPED(round, 1, T, SCYTHE_ACCURATE(round))
SCYTHE_MAPPED(sin, 1, T, SCYTHE_ACCURATE(sin))
SCYTHE_MAPPED(tgamma, 1, T, SCYTHE_ACCURATE(tgamma))
SCYTHE_MAPPED(ilogb, 1, int, __builtin_ilogb)
SCYTHE_MAPPED(rsqrt, 1, T, __scythe_rsqrt)
#undef SCYTHE_LIBM
#undef SCYTHE_MAPPED
#undef SCYTHE_BY_PRECISION
#undef SCYTHE_FOR_FLOAT

SCYTHE_WIDENED(cbrt, 1, detail::scalar::cbrt)
SCYTHE_WIDENED(fdim, 2, detail::scalar::fdim)
SCYTHE_BUILTIN(fma, reals, 3, detail::scalar::fma)
SCYTHE_BUILTIN(nextafter, reals, 2, detail::scalar::nextafter)

} // namespace sycl

#endif
