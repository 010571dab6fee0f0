// The specification's common functions. min, max and clamp take integers too.

#ifndef SYCL_BUILTINS_COMMON_HPP
#define SYCL_BUILTINS_COMMON_HPP

#include <sycl/builtins/math.hpp>
#include <sycl/detail/builtin_types.hpp>

#include <type_traits>

namespace sycl {
namespace detail::scalar {

template <class T>
T smaller(T x, T y) noexcept {
  return y < x ? y : x;
}

template <class T>
T larger(T x, T y) noexcept {
  return x < y ? y : x;
}

template <class T>
T clamp(T x, T low, T high) noexcept {
  if constexpr (std::is_integral_v<T>)
    return scalar::smaller(scalar::larger(x, low), high);
  else
    return sycl::fmin(sycl::fmax(x, low), high);
}

template <class T>
T degrees(T radians) noexcept {
  constexpr T factor = static_cast<T>(57.295779513082320877);
  return radians * factor;
}

template <class T>
T radians(T degrees) noexcept {
  constexpr T factor = static_cast<T>(0.017453292519943295769);
  return degrees * factor;
}

template <class T>
T mix(T x, T y, T share) noexcept {
  return x + (y - x) * share;
}

template <class T>
T step(T edge, T x) noexcept {
  return x < edge ? T{0} : T{1};
}

template <class T>
T smoothstep(T low, T high, T x) noexcept {
  const T t = scalar::clamp((x - low) / (high - low), T{0}, T{1});
  return t * t * (3 - 2 * t);
}

template <class T>
T sign(T x) noexcept {
  if (__builtin_isnan(x))
    return 0;
  return x == 0 ? x : sycl::copysign(T{1}, x);
}

} // namespace detail::scalar

SCYTHE_BUILTIN(min, number_t, 2, detail::scalar::smaller)
SCYTHE_BUILTIN(max, number_t, 2, detail::scalar::larger)
SCYTHE_BUILTIN(clamp, number_t, 3, detail::scalar::clamp)
SCYTHE_BUILTIN(degrees, real_t, 1, detail::scalar::degrees)
SCYTHE_BUILTIN(radians, real_t, 1, detail::scalar::radians)
SCYTHE_BUILTIN(mix, real_t, 3, detail::scalar::mix)
SCYTHE_BUILTIN(step, real_t, 2, detail::scalar::step)
SCYTHE_BUILTIN(smoothstep, real_t, 3, detail::scalar::smoothstep)
SCYTHE_BUILTIN(sign, real_t, 1, detail::scalar::sign)

} // namespace sycl

#endif
