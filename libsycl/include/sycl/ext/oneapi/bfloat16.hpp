// sycl_ext_oneapi_bfloat16: the upper 16 bits of a float, as a type.

#ifndef SYCL_EXT_ONEAPI_BFLOAT16_HPP
#define SYCL_EXT_ONEAPI_BFLOAT16_HPP

#include <sycl/detail/convert.hpp>
#include <sycl/detail/small_float.hpp>
#include <sycl/half.hpp>

#define SYCL_EXT_ONEAPI_BFLOAT16 1

namespace sycl::detail {

/// Unlike half, it is the result beside a wider type too.
template <class Other>
inline constexpr bool absorbs<ext::oneapi::bfloat16, Other> =
    std::is_base_of_v<ext::oneapi::bfloat16, Other> || is_integer_like<Other> ||
    std::is_floating_point_v<Other> || std::is_same_v<Other, half>;

constexpr std::uint16_t to_bfloat16_bits(float value) noexcept {
#ifdef __SYCL_DEVICE_ONLY__
  return __builtin_bit_cast(std::uint16_t, static_cast<__bf16>(value));
#else
  const auto bits = __builtin_bit_cast(std::uint32_t, value);
  const bool is_nan = (bits & 0x7fffffff) > 0x7f800000;
  return static_cast<std::uint16_t>(is_nan ? bits >> 16 | 0x40
                                           : shift_right_to_even(bits, 16));
#endif
}

constexpr float from_bfloat16_bits(std::uint16_t bits) noexcept {
#ifdef __SYCL_DEVICE_ONLY__
  return __builtin_bit_cast(__bf16, bits);
#else
  return __builtin_bit_cast(float, std::uint32_t(bits) << 16);
#endif
}

} // namespace sycl::detail

namespace sycl::ext::oneapi {

class bfloat16 : sycl::detail::small_float_operators<bfloat16> {
public:
  bfloat16() = default;
  constexpr bfloat16(float value) noexcept
      : bits_(sycl::detail::to_bfloat16_bits(value)) {}
  constexpr bfloat16(half value) noexcept
      : bfloat16(static_cast<float>(value)) {}

  template <class T, std::enable_if_t<std::is_arithmetic_v<T>, int> = 0>
  constexpr bfloat16(T value) noexcept
      : bfloat16(sycl::detail::round_to_odd(value)) {}

  /// half has the constructor that converts to it. An operator here would make
  /// a cast ambiguous.
  constexpr operator float() const noexcept {
    return sycl::detail::from_bfloat16_bits(bits_);
  }

private:
  std::uint16_t bits_;
};

} // namespace sycl::ext::oneapi

template <>
class std::numeric_limits<sycl::ext::oneapi::bfloat16>
    : public sycl::detail::small_float_limits<sycl::ext::oneapi::bfloat16, 8> {
};

template <>
struct std::hash<sycl::ext::oneapi::bfloat16>
    : sycl::detail::small_float_hash<sycl::ext::oneapi::bfloat16> {};

#endif
