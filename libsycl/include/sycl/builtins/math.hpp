// The maths functions, for float and double. The compiler maps Clang's
// built-ins to each target's maths library.

#ifndef SYCL_BUILTINS_MATH_HPP
#define SYCL_BUILTINS_MATH_HPP

#include <sycl/detail/builtin_types.hpp>
#include <sycl/detail/primitives.hpp>

#include <type_traits>

namespace sycl {

#define SCYTHE_BY_PRECISION(function, ...)                                     \
  if constexpr (std::is_same_v<T, float>)                                      \
    return function##f(__VA_ARGS__);                                           \
  else                                                                         \
    return function(__VA_ARGS__);

#define SCYTHE_MAPPED(name, arity, function)                                   \
  template <class... Args, class T = detail::real_t<arity, Args...>>           \
  auto name(Args... args) noexcept {                                           \
    SCYTHE_BY_PRECISION(function, static_cast<T>(args)...)                     \
  }
#define SCYTHE_LIBM(name, arity) SCYTHE_MAPPED(name, arity, __builtin_##name)
SCYTHE_LIBM(acos, 1)
SCYTHE_LIBM(acosh, 1)
SCYTHE_LIBM(asin, 1)
SCYTHE_LIBM(asinh, 1)
SCYTHE_LIBM(atan, 1)
SCYTHE_LIBM(atan2, 2)
SCYTHE_LIBM(atanh, 1)
SCYTHE_LIBM(cbrt, 1)
SCYTHE_LIBM(ceil, 1)
SCYTHE_LIBM(copysign, 2)
SCYTHE_LIBM(cos, 1)
SCYTHE_LIBM(cosh, 1)
SCYTHE_LIBM(erf, 1)
SCYTHE_LIBM(erfc, 1)
SCYTHE_LIBM(exp, 1)
SCYTHE_LIBM(exp2, 1)
SCYTHE_LIBM(exp10, 1)
SCYTHE_LIBM(expm1, 1)
SCYTHE_LIBM(fabs, 1)
SCYTHE_LIBM(fdim, 2)
SCYTHE_LIBM(floor, 1)
SCYTHE_LIBM(fma, 3)
SCYTHE_LIBM(fmax, 2)
SCYTHE_LIBM(fmin, 2)
SCYTHE_LIBM(fmod, 2)
SCYTHE_LIBM(hypot, 2)
SCYTHE_LIBM(ilogb, 1)
SCYTHE_LIBM(lgamma, 1)
SCYTHE_LIBM(log, 1)
SCYTHE_LIBM(log2, 1)
SCYTHE_LIBM(log10, 1)
SCYTHE_LIBM(log1p, 1)
SCYTHE_LIBM(logb, 1)
SCYTHE_LIBM(nextafter, 2)
SCYTHE_LIBM(pow, 2)
SCYTHE_LIBM(remainder, 2)
SCYTHE_LIBM(rint, 1)
SCYTHE_LIBM(round, 1)
SCYTHE_LIBM(sin, 1)
SCYTHE_LIBM(sinh, 1)
SCYTHE_LIBM(sqrt, 1)
SCYTHE_LIBM(tan, 1)
SCYTHE_LIBM(tanh, 1)
SCYTHE_LIBM(tgamma, 1)
SCYTHE_LIBM(trunc, 1)
SCYTHE_MAPPED(rsqrt, 1, __scythe_rsqrt)
#undef SCYTHE_LIBM
#undef SCYTHE_MAPPED

template <class X, class T = detail::real_t<1, X>,
          std::enable_if_t<!std::is_integral_v<X>, int> = 0>
T ldexp(X x, int exponent) noexcept {
  SCYTHE_BY_PRECISION(__builtin_ldexp, x, exponent)
}

// A second result goes through a plain pointer or a multi_ptr.

template <class X, class Pointer, class T = detail::real_t<1, X>>
T frexp(X x, Pointer exponent) noexcept {
  SCYTHE_BY_PRECISION(__builtin_frexp, x, exponent)
}

template <class X, class Pointer, class T = detail::real_t<1, X>>
T modf(X x, Pointer whole) noexcept {
  SCYTHE_BY_PRECISION(__builtin_modf, x, whole)
}

template <class X, class Y, class Pointer, class T = detail::real_t<2, X, Y>>
T remquo(X x, Y y, Pointer quotient) noexcept {
  SCYTHE_BY_PRECISION(__builtin_remquo, x, y, quotient)
}

#undef SCYTHE_BY_PRECISION

template <class X, class Pointer, class T = detail::real_t<1, X>>
T sincos(X x, Pointer cosine) noexcept {
  *cosine = sycl::cos(x);
  return sycl::sin(x);
}

} // namespace sycl

#endif
