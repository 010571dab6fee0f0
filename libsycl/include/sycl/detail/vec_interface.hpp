// The members that a vec and a swizzle have in common.

#ifndef SYCL_DETAIL_VEC_INTERFACE_HPP
#define SYCL_DETAIL_VEC_INTERFACE_HPP

#include <sycl/detail/convert.hpp>
#include <sycl/detail/vec_names.hpp>
#include <sycl/multi_ptr.hpp>

namespace sycl::detail {

constexpr bool is_vec_size(std::size_t n) {
  return (n >= 1 && n <= 4) || n == 8 || n == 16;
}

/// Three elements take the room of four.
constexpr int padded_size(int n) { return n == 3 ? 4 : n; }

/// Self has operator[], and view<Indices...>(), which swizzles unchecked.
template <class Self, class T, int N>
class vec_interface : public vec_names<Self, N> {
  template <int... Indices>
  using if_swizzle = std::enable_if_t<is_vec_size(sizeof...(Indices)) &&
                                      ((Indices >= 0 && Indices < N) && ...)>;

public:
  using element_type = T;
  using value_type = T;

  static constexpr std::size_t size() noexcept { return N; }
  static constexpr std::size_t byte_size() noexcept {
    return sizeof(T) * padded_size(N);
  }
  static constexpr std::size_t get_count() noexcept { return size(); }
  static constexpr std::size_t get_size() noexcept { return byte_size(); }

  constexpr operator scalar_if_single_t<T, N>() const {
    return scalar_if_single_t<T, N>(self()[0]);
  }

  /// A class is left to its constructors, which would make this ambiguous.
  template <class U,
            class = std::enable_if_t<N == 1 && std::is_scalar_v<U> &&
                                     !std::is_same_v<U, T>>,
            class = decltype(static_cast<U>(std::declval<T>()))>
  explicit constexpr operator U() const {
    return static_cast<U>(self()[0]);
  }

  template <class To, rounding_mode Mode = rounding_mode::automatic>
  constexpr vec<To, N> convert() const {
    vec<To, N> result{};
    for (int i = 0; i < N; ++i)
      result[i] = detail::convert_element<To, Mode>(self()[i]);
    return result;
  }

  template <class To>
  constexpr To as() const {
    static_assert(sizeof(To) == byte_size(),
                  "vec::as needs a type of the same size; use convert to "
                  "change the elements' width");
    return __builtin_bit_cast(To, vec<T, N>(self()));
  }

  template <int... Indices, class = if_swizzle<Indices...>>
  constexpr auto swizzle() {
    return static_cast<Self &>(*this).template view<Indices...>();
  }
  template <int... Indices, class = if_swizzle<Indices...>>
  constexpr auto swizzle() const {
    return self().template view<Indices...>();
  }

  constexpr void store(std::size_t offset, T *to) const {
    // A copy, since a store could otherwise change the elements yet to be read.
    const vec<T, N> value = self();
    for (int i = 0; i < N; ++i)
      to[offset * N + i] = value[i];
  }
  template <access::address_space Space, access::decorated Decorated>
  constexpr void store(std::size_t offset,
                       multi_ptr<T, Space, Decorated> to) const {
    store(offset, to.get());
  }
  template <class Accessor, class = accessor_pointer_t<Accessor>>
  void store(std::size_t offset, const Accessor &to) const {
    store(offset, to.get_pointer());
  }

private:
  friend Self;
  vec_interface() = default;

  constexpr const Self &self() const {
    return static_cast<const Self &>(*this);
  }
};

} // namespace sycl::detail

#endif
