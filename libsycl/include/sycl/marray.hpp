// An array of any size with element-wise arithmetic, laid out like std::array.

#ifndef SYCL_MARRAY_HPP
#define SYCL_MARRAY_HPP

#include <sycl/detail/elementwise_operators.hpp>
#include <sycl/half.hpp>

namespace sycl {

template <class T, std::size_t N>
class marray : detail::elementwise_operators {
  static_assert(N > 0, "a sycl::marray needs at least one element");

public:
  using value_type = T;
  using reference = T &;
  using const_reference = const T &;
  using iterator = T *;
  using const_iterator = const T *;

  constexpr marray() : elements_{} {}
  explicit constexpr marray(const T &value) : elements_{} { *this = value; }

  template <class... Parts,
            std::enable_if_t<(detail::part_size<marray, Parts> + ... + 0) == N,
                             int> = 0>
  constexpr marray(const Parts &...parts) : elements_{} {
    T *next = elements_;
    (detail::append_part(next, parts), ...);
  }

  // A template, so that it matches better than a conversion to marray<T, 1>.
  template <class Scalar = T,
            std::enable_if_t<std::is_convertible_v<const Scalar &, T>, int> = 0>
  constexpr marray &operator=(const Scalar &scalar) {
    const T value = static_cast<T>(scalar);
    for (T &element : elements_)
      element = value;
    return *this;
  }

  constexpr operator detail::scalar_if_single_t<T, N>() const {
    return detail::scalar_if_single_t<T, N>(elements_[0]);
  }

  static constexpr std::size_t size() noexcept { return N; }

  constexpr T &operator[](std::size_t index) { return elements_[index]; }
  constexpr const T &operator[](std::size_t index) const {
    return elements_[index];
  }

  constexpr iterator begin() noexcept { return elements_; }
  constexpr const_iterator begin() const noexcept { return elements_; }
  constexpr iterator end() noexcept { return elements_ + N; }
  constexpr const_iterator end() const noexcept { return elements_ + N; }

private:
  T elements_[N];
};

template <class T, class... Rest,
          std::enable_if_t<(std::is_same_v<T, Rest> && ...), int> = 0>
marray(T, Rest...) -> marray<T, 1 + sizeof...(Rest)>;

#define SCYTHE_MARRAY_ALIASES(name, type)                                      \
  using m##name##2 = marray<type, 2>;                                          \
  using m##name##3 = marray<type, 3>;                                          \
  using m##name##4 = marray<type, 4>;                                          \
  using m##name##8 = marray<type, 8>;                                          \
  using m##name##16 = marray<type, 16>;
SCYTHE_MARRAY_ALIASES(bool, bool)
SCYTHE_MARRAY_ALIASES(char, std::int8_t)
SCYTHE_MARRAY_ALIASES(uchar, std::uint8_t)
SCYTHE_MARRAY_ALIASES(short, std::int16_t)
SCYTHE_MARRAY_ALIASES(ushort, std::uint16_t)
SCYTHE_MARRAY_ALIASES(int, std::int32_t)
SCYTHE_MARRAY_ALIASES(uint, std::uint32_t)
SCYTHE_MARRAY_ALIASES(long, std::int64_t)
SCYTHE_MARRAY_ALIASES(ulong, std::uint64_t)
SCYTHE_MARRAY_ALIASES(half, half)
SCYTHE_MARRAY_ALIASES(float, float)
SCYTHE_MARRAY_ALIASES(double, double)
#undef SCYTHE_MARRAY_ALIASES

} // namespace sycl

#endif
