// Maths on floats that trades accuracy for speed.

#ifndef SYCL_BUILTINS_NATIVE_MATH_HPP
#define SYCL_BUILTINS_NATIVE_MATH_HPP

#include <sycl/builtins/derived_math.hpp>
#include <sycl/builtins/math.hpp>
#include <sycl/detail/primitives.hpp>

namespace sycl {

#define SCYTHE_FOR_VECTORS(name, arity)                                        \
  template <class... Args,                                                     \
            class T = detail::builtin::common_t<                               \
                detail::builtin::float_vectors, arity, Args...>>               \
  T name(Args... args) noexcept {                                              \
    using scalar = float (*)(detail::builtin::element_for<T, Args>...);        \
    return detail::builtin::map<T, static_cast<scalar>(name)>(args...);        \
  }

namespace native {

inline float sin(float x) noexcept { return __scythe_native_sinf(x); }
inline float cos(float x) noexcept { return __scythe_native_cosf(x); }
inline float exp2(float x) noexcept { return __scythe_native_exp2f(x); }
inline float log2(float x) noexcept { return __scythe_native_log2f(x); }
inline float sqrt(float x) noexcept { return __scythe_native_sqrtf(x); }
inline float rsqrt(float x) noexcept { return __scythe_rsqrtf(x); }
inline float recip(float x) noexcept { return __scythe_native_recipf(x); }

inline float divide(float x, float y) noexcept { return x * recip(y); }
inline float tan(float x) noexcept { return divide(sin(x), cos(x)); }
inline float exp(float x) noexcept { return exp2(x * 1.44269504f); }
inline float exp10(float x) noexcept { return exp2(x * 3.32192809f); }
inline float log(float x) noexcept { return log2(x) * 0.693147181f; }
inline float log10(float x) noexcept { return log2(x) * 0.301029996f; }
inline float powr(float x, float y) noexcept { return exp2(y * log2(x)); }

SCYTHE_FOR_VECTORS(sin, 1)
SCYTHE_FOR_VECTORS(cos, 1)
SCYTHE_FOR_VECTORS(tan, 1)
SCYTHE_FOR_VECTORS(exp, 1)
SCYTHE_FOR_VECTORS(exp2, 1)
SCYTHE_FOR_VECTORS(exp10, 1)
SCYTHE_FOR_VECTORS(log, 1)
SCYTHE_FOR_VECTORS(log2, 1)
SCYTHE_FOR_VECTORS(log10, 1)
SCYTHE_FOR_VECTORS(sqrt, 1)
SCYTHE_FOR_VECTORS(rsqrt, 1)
SCYTHE_FOR_VECTORS(recip, 1)
SCYTHE_FOR_VECTORS(divide, 2)
SCYTHE_FOR_VECTORS(powr, 2)

} // namespace native

// These have an error bound, which the native forms miss near their zeros.
namespace half_precision {

using sycl::cos;
using sycl::exp;
using sycl::exp10;
using sycl::exp2;
using sycl::log;
using sycl::log10;
using sycl::log2;
using sycl::powr;
using sycl::rsqrt;
using sycl::sin;
using sycl::sqrt;
using sycl::tan;

inline float divide(float x, float y) noexcept { return x / y; }
inline float recip(float x) noexcept { return 1 / x; }
SCYTHE_FOR_VECTORS(divide, 2)
SCYTHE_FOR_VECTORS(recip, 1)

} // namespace half_precision

#undef SCYTHE_FOR_VECTORS

} // namespace sycl

#endif
