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
  return x < edge ? T(0) : T(1);
}

template <class T>
T smoothstep(T low, T high, T x) noexcept {
  const T t = scalar::clamp<T>((x - low) / (high - low), 0, 1);
  return t * t * (3 - 2 * t);
}

template <class T>
T sign(T x) noexcept {
  if (__builtin_isnan(x))
    return 0;
  return x == 0 ? x : sycl::copysign(T{1}, x);
}

} // namespace detail::scalar

SCYTHE_BUILTIN(min, numbers, 2, detail::scalar::smaller)
SCYTHE_BUILTIN(max, numbers, 2, detail::scalar::larger)
SCYTHE_BUILTIN(clamp, numbers, 3, detail::scalar::clamp)
SCYTHE_WIDENED(degrees, 1, detail::scalar::degrees)
SCYTHE_WIDENED(radians, 1, detail::scalar::radians)
SCYTHE_BUILTIN(mix, reals, 3, detail::scalar::mix)
SCYTHE_BUILTIN(step, reals, 2, detail::scalar::step)
SCYTHE_BUILTIN(smoothstep, reals, 3, detail::scalar::smoothstep)
SCYTHE_WIDENED(sign, 1, detail::scalar::sign)

// With scalar edges, the specification's one template parameter is the vector.
// These serve a call that names it.

template <class Vector,
          std::enable_if_t<detail::builtin::is_vector<Vector>, int> = 0>
auto step(detail::builtin::element_t<Vector> edge,
          const std::decay_t<Vector> &x) noexcept {
  return sycl::step(edge, detail::builtin::value_t<Vector>(x));
}

template <class Vector,
          std::enable_if_t<detail::builtin::is_vector<Vector>, int> = 0>
auto smoothstep(detail::builtin::element_t<Vector> low,
                detail::builtin::element_t<Vector> high,
                const std::decay_t<Vector> &x) noexcept {
  return sycl::smoothstep(low, high, detail::builtin::value_t<Vector>(x));
}

} // namespace sycl

#endif
