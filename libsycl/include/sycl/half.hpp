// The IEEE 16-bit floating-point type.

#ifndef SYCL_HALF_HPP
#define SYCL_HALF_HPP

#include <sycl/detail/half_bits.hpp>
#include <sycl/detail/small_float.hpp>

namespace sycl {

namespace ext::oneapi {
class bfloat16;
} // namespace ext::oneapi

class half : detail::small_float_operators<half> {
public:
  half() = default;
  constexpr half(float value) noexcept : bits_(detail::to_half_bits(value)) {}

  /// By way of float a double would be rounded twice. An integer is not: one
  /// that float cannot hold is too large anyway.
  template <class T, std::enable_if_t<std::is_floating_point_v<T>, int> = 0>
  constexpr half(T value) noexcept
      : bits_(detail::to_half_bits(static_cast<double>(value))) {}
  template <class T,
            std::enable_if_t<detail::is_integer_like<T> ||
                                 std::is_same_v<T, ext::oneapi::bfloat16>,
                             int> = 0>
  constexpr half(T value) noexcept : half(static_cast<float>(value)) {}

  constexpr operator float() const noexcept {
    return detail::from_half_bits(bits_);
  }

private:
  std::uint16_t bits_;
};

} // namespace sycl

template <>
class std::numeric_limits<sycl::half>
    : public sycl::detail::small_float_limits<sycl::half, 11> {};

template <>
struct std::hash<sycl::half> : sycl::detail::small_float_hash<sycl::half> {};

#endif
