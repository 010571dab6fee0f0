// The integer functions, for every width.

#ifndef SYCL_BUILTINS_INTEGER_HPP
#define SYCL_BUILTINS_INTEGER_HPP

#include <sycl/builtins/math.hpp>
#include <sycl/detail/builtin_types.hpp>

#include <cstdint>
#include <limits>
#include <type_traits>

namespace sycl {
namespace detail::scalar {

template <class T>
inline constexpr int width_v = 8 * sizeof(T);

template <class T>
constexpr std::make_unsigned_t<T> bits_of(T x) noexcept {
  return static_cast<std::make_unsigned_t<T>>(x);
}

template <class T>
T abs_diff(T x, T y) noexcept {
  return static_cast<T>(x < y ? bits_of(y) - bits_of(x)
                              : bits_of(x) - bits_of(y));
}

template <class T>
T abs(T x) noexcept {
  if constexpr (std::is_integral_v<T>)
    return scalar::abs_diff(x, T{0});
  else
    return sycl::fabs(x);
}

template <class T>
T add_sat(T x, T y) noexcept {
  using limits = std::numeric_limits<T>;
  if (y > 0)
    return x > (limits::max)() - y ? (limits::max)() : static_cast<T>(x + y);
  return x < (limits::min)() - y ? (limits::min)() : static_cast<T>(x + y);
}

template <class T>
T sub_sat(T x, T y) noexcept {
  using limits = std::numeric_limits<T>;
  if (y > 0)
    return x < (limits::min)() + y ? (limits::min)() : static_cast<T>(x - y);
  return x > (limits::max)() + y ? (limits::max)() : static_cast<T>(x - y);
}

template <class T>
T hadd(T x, T y) noexcept {
  return static_cast<T>((x >> 1) + (y >> 1) + (x & y & 1));
}

template <class T>
T rhadd(T x, T y) noexcept {
  return static_cast<T>((x >> 1) + (y >> 1) + ((x | y) & 1));
}

template <class T>
T popcount(T x) noexcept {
  return static_cast<T>(__builtin_popcountg(bits_of(x)));
}

template <class T>
T clz(T x) noexcept {
  return static_cast<T>(__builtin_clzg(bits_of(x), width_v<T>));
}

template <class T>
T ctz(T x) noexcept {
  return static_cast<T>(__builtin_ctzg(bits_of(x), width_v<T>));
}

template <class T>
T rotate(T x, T count) noexcept {
  constexpr unsigned mask = width_v<T> - 1;
  const unsigned left = static_cast<unsigned>(count) & mask;
  return static_cast<T>(bits_of(x) << left | bits_of(x) >> (-left & mask));
}

template <class T>
T mul_hi(T x, T y) noexcept {
  if constexpr (sizeof(T) < 8) {
    using wide =
        std::conditional_t<std::is_signed_v<T>, std::int64_t, std::uint64_t>;
    return static_cast<T>(wide{x} * wide{y} >> width_v<T>);
  } else {
    // In halves, because SPIR-V has no 128-bit integers.
    constexpr std::uint64_t low = 0xffffffff;
    const std::uint64_t a = bits_of(x), b = bits_of(y);
    const std::uint64_t first =
        (a >> 32) * (b & low) + ((a & low) * (b & low) >> 32);
    const std::uint64_t second = (a & low) * (b >> 32) + (first & low);
    const std::uint64_t high =
        (a >> 32) * (b >> 32) + (first >> 32) + (second >> 32);
    return static_cast<T>(high - (x < 0 ? b : 0) - (y < 0 ? a : 0));
  }
}

template <class T>
T mad_hi(T x, T y, T z) noexcept {
  return static_cast<T>(bits_of(scalar::mul_hi(x, y)) + bits_of(z));
}

template <class T>
T mad_sat(T x, T y, T z) noexcept {
  // The exact result, in two words.
  using word = std::make_unsigned_t<T>;
  const word low = word(std::uint64_t{bits_of(x)} * bits_of(y) + bits_of(z));
  const word carry = word(low < bits_of(z)) - word(z < 0);
  const T high = static_cast<T>(bits_of(scalar::mul_hi(x, y)) + carry);
  const T result = static_cast<T>(low);
  if (high == (result < 0 ? T(-1) : T(0)))
    return result;
  using limits = std::numeric_limits<T>;
  return high < 0 ? (limits::min)() : (limits::max)();
}

template <class T>
T mad24(T x, T y, T z = 0) noexcept {
  static_assert(sizeof(T) == 4, "mul24 and mad24 take 32-bit integers");
  return static_cast<T>(bits_of(x) * bits_of(y) + bits_of(z));
}

} // namespace detail::scalar

SCYTHE_BUILTIN(abs, numbers, 1, detail::scalar::abs)
SCYTHE_BUILTIN(abs_diff, integers, 2, detail::scalar::abs_diff)
SCYTHE_BUILTIN(add_sat, integers, 2, detail::scalar::add_sat)
SCYTHE_BUILTIN(sub_sat, integers, 2, detail::scalar::sub_sat)
SCYTHE_BUILTIN(hadd, integers, 2, detail::scalar::hadd)
SCYTHE_BUILTIN(rhadd, integers, 2, detail::scalar::rhadd)
SCYTHE_BUILTIN(popcount, integers, 1, detail::scalar::popcount)
SCYTHE_BUILTIN(clz, integers, 1, detail::scalar::clz)
SCYTHE_BUILTIN(ctz, integers, 1, detail::scalar::ctz)
SCYTHE_BUILTIN(rotate, integers, 2, detail::scalar::rotate)
SCYTHE_BUILTIN(mul_hi, integers, 2, detail::scalar::mul_hi)
SCYTHE_BUILTIN(mad_hi, integers, 3, detail::scalar::mad_hi)
SCYTHE_BUILTIN(mad_sat, integers, 3, detail::scalar::mad_sat)
SCYTHE_BUILTIN(mul24, integers, 2, detail::scalar::mad24)
SCYTHE_BUILTIN(mad24, integers, 3, detail::scalar::mad24)

template <
    class High, class Low,
    class T = detail::builtin::common_t<detail::builtin::integers, 1, High>,
    class E = detail::builtin::element_t<T>,
    class Lows =
        detail::builtin::rebind_t<T, detail::builtin::unsigned_t<sizeof(E)>>,
    std::enable_if_t<sizeof(E) <= 4 && detail::builtin::fits<Lows, Low>, int> =
        0>
auto upsample(High high, Low low) noexcept {
  using namespace detail::builtin;
  using bits = unsigned_t<2 * sizeof(E)>;
  using wide =
      std::conditional_t<std::is_signed_v<E>, std::make_signed_t<bits>, bits>;
  return generate<T>([&](std::size_t i) {
    const bits upper = detail::scalar::bits_of(lane<T>(high, i));
    return static_cast<wide>(upper << detail::scalar::width_v<E> |
                             lane<Lows>(low, i));
  });
}

} // namespace sycl

#endif
