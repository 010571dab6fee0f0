// A vector of 1, 2, 3, 4, 8 or 16 numbers.
//
// It is a plain array, aligned to its size. That has one layout everywhere, and
// lets a GPU's code generator join the elements' loads and stores into one.

#ifndef SYCL_VEC_HPP
#define SYCL_VEC_HPP

#include <sycl/detail/swizzled_vec.hpp>
#include <sycl/detail/vec_interface.hpp>
#include <sycl/half.hpp>
#include <sycl/scalar_aliases.hpp>

namespace sycl {

template <class T, int N>
class vec : public detail::vec_interface<vec<T, N>, T, N> {
  static_assert(detail::is_vec_size(N),
                "a sycl::vec has 1, 2, 3, 4, 8 or 16 elements; use "
                "sycl::marray for any other number");

  static constexpr std::size_t bytes = sizeof(T) * detail::padded_size(N);

public:
  vec() = default;

  template <int Size = N, std::enable_if_t<Size == 1, int> = 0>
  constexpr vec(const T &value) : elements_{value} {}
  template <int Size = N, std::enable_if_t<Size != 1, int> = 0>
  explicit constexpr vec(const T &value) : elements_{} {
    *this = value;
  }

  template <class First, class... Rest,
            std::enable_if_t<sizeof...(Rest) != 0 &&
                                 (detail::part_size<vec, First> + ... +
                                  detail::part_size<vec, Rest>) == N,
                             int> = 0>
  constexpr vec(const First &first, const Rest &...rest) : elements_{} {
    T *next = elements_;
    detail::append_part(next, first);
    (detail::append_part(next, rest), ...);
  }

  template <
      class U, int... Indices,
      std::enable_if_t<
          std::is_same_v<const U, const T> && sizeof...(Indices) == N, int> = 0>
  constexpr vec(const detail::swizzled_vec<U, Indices...> &view)
      : elements_{view.elements_[Indices]...} {}

  template <class Scalar,
            std::enable_if_t<std::is_convertible_v<const Scalar &, T>, int> = 0>
  constexpr vec &operator=(const Scalar &scalar) {
    const T value = static_cast<T>(scalar);
    for (int i = 0; i < N; ++i)
      elements_[i] = value;
    return *this;
  }

  constexpr T &operator[](int index) {
    assume_aligned();
    return elements_[index];
  }
  constexpr const T &operator[](int index) const {
    assume_aligned();
    return elements_[index];
  }

  constexpr void load(std::size_t offset, const T *from) {
    for (int i = 0; i < N; ++i)
      elements_[i] = from[offset * N + i];
  }
  template <access::address_space Space, access::decorated Decorated, class U>
  constexpr void load(std::size_t offset, multi_ptr<U, Space, Decorated> from) {
    load(offset, from.get());
  }
  template <class Accessor, class = detail::accessor_pointer_t<Accessor>>
  void load(std::size_t offset, const Accessor &from) {
    load(offset, from.get_pointer());
  }

private:
  friend detail::vec_interface<vec, T, N>;
  template <class, int, int>
  friend struct detail::vec_names;

  template <int... Indices>
  constexpr auto view() {
    assume_aligned();
    return detail::swizzled_vec<T, Indices...>(elements_);
  }
  template <int... Indices>
  constexpr auto view() const {
    assume_aligned();
    return detail::swizzled_vec<const T, Indices...>(elements_);
  }

  /// A reference to an element says nothing of the vector's alignment, without
  /// which a GPU would take one load for p->x() and another for p->y().
  constexpr void assume_aligned() const noexcept {
#ifdef __SYCL_DEVICE_ONLY__
    if (!__builtin_is_constant_evaluated())
      static_cast<void>(__builtin_assume_aligned(this, alignof(vec)));
#endif
  }

  alignas(bytes < 64 ? bytes : 64) T elements_[detail::padded_size(N)];
};

template <class T, class... Rest,
          std::enable_if_t<(std::is_same_v<T, Rest> && ...), int> = 0>
vec(T, Rest...) -> vec<T, 1 + sizeof...(Rest)>;
template <class T, int... Indices>
vec(detail::swizzled_vec<T, Indices...>)
    -> vec<std::remove_const_t<T>, sizeof...(Indices)>;

#define SCYTHE_VEC_ALIASES(name, type)                                         \
  using name##2 = vec<type, 2>;                                                \
  using name##3 = vec<type, 3>;                                                \
  using name##4 = vec<type, 4>;                                                \
  using name##8 = vec<type, 8>;                                                \
  using name##16 = vec<type, 16>;
SCYTHE_VEC_ALIASES(char, std::int8_t)
SCYTHE_VEC_ALIASES(uchar, std::uint8_t)
SCYTHE_VEC_ALIASES(short, std::int16_t)
SCYTHE_VEC_ALIASES(ushort, std::uint16_t)
SCYTHE_VEC_ALIASES(int, std::int32_t)
SCYTHE_VEC_ALIASES(uint, std::uint32_t)
SCYTHE_VEC_ALIASES(long, std::int64_t)
SCYTHE_VEC_ALIASES(ulong, std::uint64_t)
SCYTHE_VEC_ALIASES(half, half)
SCYTHE_VEC_ALIASES(float, float)
SCYTHE_VEC_ALIASES(double, double)

// Those of SYCL 1.2.1.
SCYTHE_VEC_ALIASES(schar, schar)
SCYTHE_VEC_ALIASES(longlong, longlong)
SCYTHE_VEC_ALIASES(ulonglong, ulonglong)
SCYTHE_VEC_ALIASES(cl_char, cl_char)
SCYTHE_VEC_ALIASES(cl_uchar, cl_uchar)
SCYTHE_VEC_ALIASES(cl_short, cl_short)
SCYTHE_VEC_ALIASES(cl_ushort, cl_ushort)
SCYTHE_VEC_ALIASES(cl_int, cl_int)
SCYTHE_VEC_ALIASES(cl_uint, cl_uint)
SCYTHE_VEC_ALIASES(cl_long, cl_long)
SCYTHE_VEC_ALIASES(cl_ulong, cl_ulong)
SCYTHE_VEC_ALIASES(cl_half, cl_half)
SCYTHE_VEC_ALIASES(cl_float, cl_float)
SCYTHE_VEC_ALIASES(cl_double, cl_double)
#undef SCYTHE_VEC_ALIASES

} // namespace sycl

#endif
