// sycl_ext_oneapi_bfloat16_math_functions. Each function computes as float and
// rounds once.

#ifndef SYCL_EXT_ONEAPI_EXPERIMENTAL_BFLOAT16_MATH_HPP
#define SYCL_EXT_ONEAPI_EXPERIMENTAL_BFLOAT16_MATH_HPP

#include <sycl/builtins/math.hpp>
#include <sycl/detail/builtin_types.hpp>
#include <sycl/ext/oneapi/bfloat16.hpp>

#include <cstddef>
#include <type_traits>

#define SYCL_EXT_ONEAPI_BFLOAT16_MATH_FUNCTIONS 1

namespace sycl::detail::builtin {

template <class First, class... Rest>
using bfloat16s_t =
    std::enable_if_t<std::is_same_v<element_t<First>, ext::oneapi::bfloat16> &&
                         (has_shape_of<value_t<First>, Rest> && ...),
                     value_t<First>>;

template <class T, class Function, class... Args>
T map_bfloat16s(Function function, const Args &...args) noexcept {
  return builtin::generate<T>([&](std::size_t i) {
    return ext::oneapi::bfloat16(function(float(lane<T>(args, i))...));
  });
}

} // namespace sycl::detail::builtin

// These are not variadic, so they win over sycl's own where both are visible.
namespace sycl::ext::oneapi::experimental {

#define SCYTHE_UNARY(name)                                                     \
  template <class X, class T = sycl::detail::builtin::bfloat16s_t<X>>          \
  T name(X x) noexcept {                                                       \
    return sycl::detail::builtin::map_bfloat16s<T>(                            \
        [](auto value) { return sycl::name(value); }, x);                      \
  }
SCYTHE_UNARY(ceil)
SCYTHE_UNARY(cos)
SCYTHE_UNARY(exp)
SCYTHE_UNARY(exp2)
SCYTHE_UNARY(exp10)
SCYTHE_UNARY(fabs)
SCYTHE_UNARY(floor)
SCYTHE_UNARY(log)
SCYTHE_UNARY(log2)
SCYTHE_UNARY(log10)
SCYTHE_UNARY(rint)
SCYTHE_UNARY(rsqrt)
SCYTHE_UNARY(sin)
SCYTHE_UNARY(sqrt)
SCYTHE_UNARY(trunc)
#undef SCYTHE_UNARY

#define SCYTHE_BINARY(name)                                                    \
  template <class X, class Y,                                                  \
            class T = sycl::detail::builtin::bfloat16s_t<X, Y>>                \
  T name(X x, Y y) noexcept {                                                  \
    return sycl::detail::builtin::map_bfloat16s<T>(                            \
        [](auto a, auto b) { return sycl::name(a, b); }, x, y);                \
  }
SCYTHE_BINARY(fmax)
SCYTHE_BINARY(fmin)
#undef SCYTHE_BINARY

template <class A, class B, class C,
          class T = sycl::detail::builtin::bfloat16s_t<A, B, C>>
T fma(A a, B b, C c) noexcept {
  return sycl::detail::builtin::map_bfloat16s<T>(
      [](auto... x) { return sycl::detail::scalar::small_fma<bfloat16>(x...); },
      a, b, c);
}

template <class X, class T = sycl::detail::builtin::bfloat16s_t<X>>
auto isnan(X x) noexcept {
  namespace builtin = sycl::detail::builtin;
  return builtin::generate<T>([&](std::size_t i) {
    const bool is_nan = __builtin_isnan(float(builtin::lane<T>(x, i)));
    // The mask is as wide as a half's.
    return builtin::as_element<builtin::rebind_t<T, half>>(is_nan);
  });
}

} // namespace sycl::ext::oneapi::experimental

#endif
