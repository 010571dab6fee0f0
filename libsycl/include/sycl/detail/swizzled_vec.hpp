// A view of some elements of a vec, in any order.

#ifndef SYCL_DETAIL_SWIZZLED_VEC_HPP
#define SYCL_DETAIL_SWIZZLED_VEC_HPP

#include <sycl/detail/vec_interface.hpp>

namespace sycl::detail {

template <class T, int... Indices>
class swizzled_vec
    : public vec_interface<swizzled_vec<T, Indices...>, std::remove_const_t<T>,
                           sizeof...(Indices)> {
  static constexpr int count = sizeof...(Indices);
  static constexpr bool is_assignable =
      !std::is_const_v<T> && are_distinct<Indices...>;
  using vector = vec<std::remove_const_t<T>, count>;

  /// Takes the place of the copy assignment's parameter where there is none.
  struct no_source;

public:
  swizzled_vec(const swizzled_vec &) = default;

  constexpr T &operator[](int index) const {
    return elements_[position(index)];
  }

  // A view is assigned through, as a reference is, so these are const.
  // NOLINTBEGIN(bugprone-unhandled-self-assignment)
  constexpr const swizzled_vec &operator=(
      const std::conditional_t<is_assignable, swizzled_vec, no_source> &source)
      const {
    return *this = vector(source);
  }
  // NOLINTEND(bugprone-unhandled-self-assignment)
  template <class Source = vector,
            std::enable_if_t<is_assignable && is_operand_for<Source, vector>,
                             int> = 0>
  constexpr const swizzled_vec &operator=(const Source &source) const {
    // A copy, since the source may view the same elements.
    const vector value = detail::to_vector<vector>(source);
    for (int i = 0; i < count; ++i)
      (*this)[i] = value[i];
    return *this;
  }

  template <bool Assignable = is_assignable,
            class = std::enable_if_t<Assignable>>
  constexpr void load(std::size_t offset, const T *from) const {
    vector value{};
    value.load(offset, from);
    *this = value;
  }
  template <access::address_space Space, access::decorated Decorated,
            bool Assignable = is_assignable,
            class = std::enable_if_t<Assignable>>
  constexpr void load(std::size_t offset,
                      multi_ptr<const T, Space, Decorated> from) const {
    load(offset, from.get());
  }

private:
  template <class, int>
  friend class sycl::vec;
  template <class, int...>
  friend class swizzled_vec;
  template <class, class, int>
  friend class vec_interface;
  template <class, int, int>
  friend struct vec_names;

  explicit constexpr swizzled_vec(T *elements) : elements_(elements) {}

  /// Four bits for each index. A table would put one in the device's memory.
  static constexpr std::uint64_t packed_indices = [] {
    std::uint64_t packed = 0;
    int shift = 0;
    ((packed |= std::uint64_t(Indices) << shift, shift += 4), ...);
    return packed;
  }();
  static constexpr int position(int index) {
    return static_cast<int>(packed_indices >> (4 * index)) & 15;
  }

  /// Three elements have no padding here, so the missing fourth that hi() and
  /// odd() ask for repeats the third.
  template <int... Picked>
  constexpr auto view() const {
    return swizzled_vec<T, position(Picked < count ? Picked : count - 1)...>(
        elements_);
  }

  T *const elements_;
};

} // namespace sycl::detail

#endif
