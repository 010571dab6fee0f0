// Converts one element of a vec, in any rounding mode.

#ifndef SYCL_DETAIL_CONVERT_HPP
#define SYCL_DETAIL_CONVERT_HPP

#include <sycl/half.hpp>

#include <cstddef>
#include <limits>
#include <type_traits>

namespace sycl {

enum class rounding_mode { automatic, rte, rtz, rtp, rtn };

namespace detail {

/// A built-in type that holds every value of the floating-point type T.
template <class T>
using widened_t = std::conditional_t<std::is_class_v<T>, float, T>;

template <rounding_mode Mode, class Real>
constexpr Real round_to_whole(Real x) noexcept {
  if constexpr (Mode == rounding_mode::automatic || Mode == rounding_mode::rte)
    return __builtin_elementwise_rint(x);
  else if constexpr (Mode == rounding_mode::rtp)
    return __builtin_elementwise_ceil(x);
  else if constexpr (Mode == rounding_mode::rtn)
    return __builtin_elementwise_floor(x);
  else
    return x; // The cast that follows truncates.
}

/// The sign of the error that was made in rounding `exact`. 0 for a NaN.
template <class Real, class From>
constexpr int rounding_error(Real rounded, From exact) noexcept {
  if constexpr (std::is_integral_v<From>) {
    using limits = std::numeric_limits<From>;
    // Both bounds are exact, being 0 or powers of two.
    constexpr From top_bit = From(1) << (limits::digits - 1);
    if (rounded >= static_cast<Real>(top_bit) * 2)
      return 1;
    if (rounded < static_cast<Real>((limits::min)()))
      return -1;
  }
  const auto back = static_cast<From>(rounded);
  return (back > exact) - (back < exact);
}

/// Rounds to a neighbour, and takes the other one if that was the wrong way.
template <class To, rounding_mode Mode, class From>
constexpr To round_directed(From x) noexcept {
  const auto neighbour = static_cast<To>(x);
  const int error = rounding_error(static_cast<widened_t<To>>(neighbour), x);
  const int outwards = x > 0 ? 1 : -1;
  const int wrong_way = Mode == rounding_mode::rtp   ? -1
                        : Mode == rounding_mode::rtn ? 1
                                                     : outwards;
  auto bits = __builtin_bit_cast(bits_t<To>, neighbour);
  if (error == wrong_way)
    error == outwards ? --bits : ++bits;
  return __builtin_bit_cast(To, bits);
}

/// A float that rounds to a narrower type as `x` itself would.
template <class From>
constexpr float round_to_odd(From x) noexcept {
  if constexpr (std::numeric_limits<From>::digits <=
                std::numeric_limits<float>::digits) {
    return x;
  } else {
    const auto truncated = round_directed<float, rounding_mode::rtz>(x);
    const std::uint32_t is_inexact = rounding_error(truncated, x) != 0;
    return __builtin_bit_cast(
        float, __builtin_bit_cast(std::uint32_t, truncated) | is_inexact);
  }
}

template <class To, rounding_mode Mode, class From>
constexpr To convert_element(From x) noexcept {
  using from = std::numeric_limits<From>;
  using to = std::numeric_limits<To>;
  if constexpr (std::is_same_v<From, To>)
    return x;
  else if constexpr (std::is_same_v<From, std::byte>)
    return convert_element<To, Mode>(static_cast<unsigned char>(x));
  else if constexpr (std::is_same_v<To, std::byte>)
    return std::byte{convert_element<unsigned char, Mode>(x)};
  else if constexpr (std::is_class_v<From>) // A half or a bfloat16.
    return convert_element<To, Mode>(static_cast<float>(x));
  else if constexpr (to::is_integer && !from::is_integer)
    return static_cast<To>(round_to_whole<Mode>(x));
  else if constexpr (to::is_integer || from::digits <= to::digits ||
                     Mode == rounding_mode::automatic ||
                     Mode == rounding_mode::rte)
    return static_cast<To>(x);
  else
    return round_directed<To, Mode>(x);
}

} // namespace detail
} // namespace sycl

#endif
