// What half and bfloat16 share. Each converts to float, which gives it the
// built-in comparisons, and any arithmetic whose result is wider.
//
// Computing as float and rounding again gives the correctly rounded result, and
// LLVM turns that into a device's 16-bit instruction.

#ifndef SYCL_DETAIL_SMALL_FLOAT_HPP
#define SYCL_DETAIL_SMALL_FLOAT_HPP

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <limits>
#include <type_traits>
#include <typeindex> // The lightest header that declares std::hash.

namespace sycl::detail {

template <class T>
inline constexpr bool is_integer_like =
    std::is_integral_v<T> ||
    (std::is_enum_v<T> && std::is_convertible_v<T, float>);

/// Whether arithmetic on a Small and an Other gives a Small.
template <class Small, class Other>
inline constexpr bool absorbs =
    std::is_base_of_v<Small, Other> || is_integer_like<Other>;

template <class Small, class A, class B>
using small_result_t =
    std::enable_if_t<(std::is_base_of_v<Small, A> && absorbs<Small, B>) ||
                         (std::is_base_of_v<Small, B> && absorbs<Small, A>),
                     Small>;

template <class Self>
class small_float_operators {
  friend Self;
  small_float_operators() = default;

  // Templates, or a float operand would make the built-in ones ambiguous.
#define SCYTHE_ARITHMETIC(op)                                                  \
  template <class A, class B>                                                  \
  friend constexpr small_result_t<Self, A, B> operator op(                     \
      const A &a, const B &b) noexcept {                                       \
    return static_cast<float>(a) op static_cast<float>(b);                     \
  }                                                                            \
  template <class B>                                                           \
  friend constexpr auto operator op## =                                        \
      (Self & a, const B &b)->decltype(a = a op b) {                           \
    return a = a op b;                                                         \
  }
  SCYTHE_ARITHMETIC(+)
  SCYTHE_ARITHMETIC(-)
  SCYTHE_ARITHMETIC(*)
  SCYTHE_ARITHMETIC(/)
#undef SCYTHE_ARITHMETIC

  friend constexpr Self operator+(const Self &a) noexcept { return a; }
  friend constexpr Self operator-(const Self &a) noexcept {
    return -static_cast<float>(a);
  }
  friend constexpr Self &operator++(Self &a) noexcept { return a += 1; }
  friend constexpr Self &operator--(Self &a) noexcept { return a -= 1; }
  friend constexpr Self operator++(Self &a, int) noexcept {
    const Self before = a;
    ++a;
    return before;
  }
  friend constexpr Self operator--(Self &a, int) noexcept {
    const Self before = a;
    --a;
    return before;
  }

  template <class Char, class Traits>
  friend std::basic_istream<Char, Traits> &
  operator>>(std::basic_istream<Char, Traits> &in, Self &a) {
    double value = a;
    in >> value;
    a = value;
    return in;
  }
};

template <class T>
struct small_float_hash {
  std::size_t operator()(const T &value) const noexcept {
    const auto bits = __builtin_bit_cast(std::uint16_t, value);
    return bits == 0x8000 ? 0 : bits; // The two zeros are equal.
  }
};

/// std::numeric_limits of a 16-bit IEEE format with Digits of precision.
template <class T, int Digits>
class small_float_limits {
  static constexpr int unit = 1 << (Digits - 1); // Of the exponent's field.
  static constexpr int all_ones = 0x8000 - unit;
  static constexpr int bias = all_ones / unit / 2;

  static constexpr T of(int bits) noexcept {
    return __builtin_bit_cast(T, static_cast<std::uint16_t>(bits));
  }
  static constexpr int times_log10_of_2(int n) { return n * 30103 / 100000; }

public:
  static constexpr bool is_specialized = true;
  static constexpr bool is_signed = true;
  static constexpr bool is_integer = false;
  static constexpr bool is_exact = false;
  static constexpr bool is_bounded = true;
  static constexpr bool is_modulo = false;
  static constexpr bool is_iec559 = Digits == 11;
  static constexpr bool has_infinity = true;
  static constexpr bool traps = false;
  static constexpr bool tinyness_before = false;
  static constexpr bool has_denorm_loss = false;
  static constexpr auto has_denorm = std::numeric_limits<float>::has_denorm;
  static constexpr auto round_style = std::round_to_nearest;

  static constexpr int radix = 2;
  static constexpr int digits = Digits;
  static constexpr int digits10 = times_log10_of_2(Digits - 1);
  static constexpr int max_digits10 = times_log10_of_2(Digits) + 2;
  static constexpr int min_exponent = 2 - bias;
  static constexpr int max_exponent = bias + 1;
  static constexpr int min_exponent10 = times_log10_of_2(1 - bias);
  static constexpr int max_exponent10 = times_log10_of_2(bias + 1);

  static constexpr T(min)() noexcept { return of(unit); }
  static constexpr T(max)() noexcept { return of(all_ones - 1); }
  static constexpr T lowest() noexcept { return of(0x8000 + all_ones - 1); }
  static constexpr T denorm_min() noexcept { return of(1); }
  static constexpr T infinity() noexcept { return of(all_ones); }
  static constexpr T round_error() noexcept { return of((bias - 1) * unit); }
  static constexpr T epsilon() noexcept {
    return of((bias + 1 - Digits) * unit);
  }

  // NOLINTBEGIN(readability-identifier-naming)
  static constexpr bool has_quiet_NaN = true;
  static constexpr bool has_signaling_NaN = true;
  static constexpr T quiet_NaN() noexcept { return of(all_ones + unit / 2); }
  static constexpr T signaling_NaN() noexcept {
    return of(all_ones + unit / 4);
  }
  // NOLINTEND(readability-identifier-naming)
};

} // namespace sycl::detail

#endif
