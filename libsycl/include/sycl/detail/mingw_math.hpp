// Some of MinGW's maths functions miss SYCL's bounds, so host code calls
// libsycl's in their place. In kernels, the compiler sees to that.

#ifndef SYCL_DETAIL_MINGW_MATH_HPP
#define SYCL_DETAIL_MINGW_MATH_HPP

#if defined(__MINGW32__) && !defined(__SYCL_DEVICE_ONLY__)

#include <sycl/detail/export.hpp>

#define SCYTHE_DECLARE(T, suffix)                                              \
  SCYTHE_EXPORT T __scythe_crt_acosh##suffix(T x) noexcept;                    \
  SCYTHE_EXPORT T __scythe_crt_cos##suffix(T x) noexcept;                      \
  SCYTHE_EXPORT T __scythe_crt_erfc##suffix(T x) noexcept;                     \
  SCYTHE_EXPORT T __scythe_crt_fma##suffix(T x, T y, T z) noexcept;            \
  SCYTHE_EXPORT T __scythe_crt_lgamma##suffix(T x) noexcept;                   \
  SCYTHE_EXPORT T __scythe_crt_pow##suffix(T x, T y) noexcept;                 \
  SCYTHE_EXPORT T __scythe_crt_round##suffix(T x) noexcept;                    \
  SCYTHE_EXPORT T __scythe_crt_sin##suffix(T x) noexcept;                      \
  SCYTHE_EXPORT T __scythe_crt_tgamma##suffix(T x) noexcept;                   \
  inline T __scythe_crt_exp10##suffix(T x) noexcept {                          \
    return __scythe_crt_pow##suffix(10, x);                                    \
  }
extern "C" {
SCYTHE_DECLARE(float, f)
SCYTHE_DECLARE(double, )
}
#undef SCYTHE_DECLARE

#define SCYTHE_ACCURATE(name) __scythe_crt_##name
#else
#define SCYTHE_ACCURATE(name) __builtin_##name
#endif

#endif
