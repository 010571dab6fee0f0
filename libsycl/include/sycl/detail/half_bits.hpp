// Conversions between the bits of an IEEE binary16 and float or double.
//
// Devices have _Float16. The host does without: there it needs routines that
// some run-time libraries lack, or call by another convention than Clang's.

#ifndef SYCL_DETAIL_HALF_BITS_HPP
#define SYCL_DETAIL_HALF_BITS_HPP

#include <cstdint>
#include <limits>
#include <type_traits>

namespace sycl::detail {

/// The unsigned integer that is as wide as T.
template <class T>
using bits_t = std::conditional_t<
    sizeof(T) <= 2,
    std::conditional_t<sizeof(T) == 1, std::uint8_t, std::uint16_t>,
    std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>>;

/// `value` over 2^shift, to nearest even. `shift` is at least 1.
template <class Bits>
constexpr Bits shift_right_to_even(Bits value, int shift) noexcept {
  const Bits under_half = (Bits(1) << (shift - 1)) - 1;
  return (value + under_half + ((value >> shift) & 1)) >> shift;
}

#ifdef __SYCL_DEVICE_ONLY__

template <class Real>
constexpr std::uint16_t to_half_bits(Real value) noexcept {
  return __builtin_bit_cast(std::uint16_t, static_cast<_Float16>(value));
}

constexpr float from_half_bits(std::uint16_t bits) noexcept {
  return __builtin_bit_cast(_Float16, bits);
}

#else

template <class Real>
constexpr std::uint16_t to_half_bits(Real value) noexcept {
  using word = bits_t<Real>;
  constexpr int fraction = std::numeric_limits<Real>::digits - 1;
  constexpr int bias = std::numeric_limits<Real>::max_exponent - 1;
  constexpr word one = word(1) << fraction;

  const word bits = __builtin_bit_cast(word, value);
  const word sign = (bits >> (8 * sizeof(word) - 16)) & 0x8000;
  const word magnitude = bits << 1 >> 1;
  const int exponent = static_cast<int>(magnitude >> fraction) - bias;

  word result = 0;
  if (magnitude > (2 * bias + 1) * one) // A NaN keeps the top of its payload.
    result = 0x7e00 | (magnitude % one >> (fraction - 10));
  else if (exponent > 15)
    result = 0x7c00;
  else if (exponent >= -14) // A carry moves into the exponent, as it should.
    result = shift_right_to_even(magnitude - (bias - 15) * one, fraction - 10);
  else if (exponent >= -25)
    result =
        shift_right_to_even(one + magnitude % one, fraction - 24 - exponent);
  return static_cast<std::uint16_t>(sign | result);
}

constexpr float from_half_bits(std::uint16_t bits) noexcept {
  const std::uint32_t magnitude = bits & 0x7fffu;
  std::uint32_t result = (magnitude << 13) + ((127 - 15) << 23);
  if (magnitude >= 0x7c00)
    result |= 0x7f800000;
  else if (magnitude < 0x400)
    result = __builtin_bit_cast(std::uint32_t,
                                static_cast<float>(magnitude) * 0x1p-24f);
  return __builtin_bit_cast(float, result | (bits & 0x8000u) << 16);
}

#endif

} // namespace sycl::detail

#endif
