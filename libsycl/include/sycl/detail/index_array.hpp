// The storage and the element-wise operators that range and id share.

#ifndef SYCL_DETAIL_INDEX_ARRAY_HPP
#define SYCL_DETAIL_INDEX_ARRAY_HPP

#include <sycl/detail/light_traits.hpp>

#include <cstddef>
#include <type_traits>

namespace sycl::detail {

/// Stands in for a type in a member that some specialisations must not offer.
struct unavailable;

/// Floating-point numbers are left out, so that `index * 0.5` is the built-in
/// product and does not truncate its operand.
template <class T, class Index>
inline constexpr bool is_index_operand_v =
    std::is_class_v<T>
        ? converts_to_v<const T &, Index>
        : converts_to_v<T, std::size_t> && !std::is_floating_point_v<T>;

template <class Index, class L, class R>
using if_index_operands = std::enable_if_t<
    (std::is_base_of_v<Index, L> && is_index_operand_v<R, Index>) ||
        (std::is_base_of_v<Index, R> && is_index_operand_v<L, Index>),
    int>;

/// Index is the class that derives from this one.
template <class Index, int Dimensions>
class index_array {
  static_assert(Dimensions >= 1 && Dimensions <= 3,
                "a SYCL index space has 1, 2 or 3 dimensions");

  template <class T>
  static constexpr std::size_t element(const T &operand,
                                       int dimension) noexcept {
    if constexpr (std::is_class_v<T>)
      return static_cast<const Index &>(operand)[dimension];
    else
      return static_cast<std::size_t>(operand);
  }

public:
  static constexpr int dimensions = Dimensions;

  // Public, because Index inherits them with their access.
  // NOLINTBEGIN(bugprone-crtp-constructor-accessibility)
  constexpr index_array() noexcept = default;
  template <int D = Dimensions, std::enable_if_t<D == 1, int> = 0>
  constexpr index_array(std::size_t dim0) noexcept : values_{dim0} {}
  template <int D = Dimensions, std::enable_if_t<D == 2, int> = 0>
  constexpr index_array(std::size_t dim0, std::size_t dim1) noexcept
      : values_{dim0, dim1} {}
  template <int D = Dimensions, std::enable_if_t<D == 3, int> = 0>
  constexpr index_array(std::size_t dim0, std::size_t dim1,
                        std::size_t dim2) noexcept
      : values_{dim0, dim1, dim2} {}
  // NOLINTEND(bugprone-crtp-constructor-accessibility)

  constexpr std::size_t get(int dimension) const noexcept {
    return values_[dimension];
  }
  constexpr std::size_t &operator[](int dimension) noexcept {
    return values_[dimension];
  }
  constexpr std::size_t operator[](int dimension) const noexcept {
    return values_[dimension];
  }

  template <class L, class R, if_index_operands<Index, L, R> = 0>
  friend constexpr bool operator==(const L &lhs, const R &rhs) noexcept {
    for (int d = 0; d < Dimensions; ++d)
      if (element(lhs, d) != element(rhs, d))
        return false;
    return true;
  }
  template <class L, class R, if_index_operands<Index, L, R> = 0>
  friend constexpr bool operator!=(const L &lhs, const R &rhs) noexcept {
    return !(lhs == rhs);
  }

#define SCYTHE_BINARY(op)                                                      \
  template <class L, class R, if_index_operands<Index, L, R> = 0>              \
  friend constexpr Index operator op(const L &lhs, const R &rhs) noexcept {    \
    Index result;                                                              \
    for (int d = 0; d < Dimensions; ++d)                                       \
      result[d] = element(lhs, d) op element(rhs, d);                          \
    return result;                                                             \
  }
#define SCYTHE_ARITHMETIC(op)                                                  \
  SCYTHE_BINARY(op)                                                            \
  template <class R, class L = Index, if_index_operands<Index, L, R> = 0>      \
  friend constexpr Index &operator op## =                                      \
      (Index & lhs, const R &rhs) noexcept {                                   \
    return lhs = lhs op rhs;                                                   \
  }
  SCYTHE_ARITHMETIC(+)
  SCYTHE_ARITHMETIC(-)
  SCYTHE_ARITHMETIC(*)
  SCYTHE_ARITHMETIC(/)
  SCYTHE_ARITHMETIC(%)
  SCYTHE_ARITHMETIC(<<)
  SCYTHE_ARITHMETIC(>>)
  SCYTHE_ARITHMETIC(&)
  SCYTHE_ARITHMETIC(|)
  SCYTHE_ARITHMETIC(^)
  SCYTHE_BINARY(&&)
  SCYTHE_BINARY(||)
  SCYTHE_BINARY(<)
  SCYTHE_BINARY(>)
  SCYTHE_BINARY(<=)
  SCYTHE_BINARY(>=)
#undef SCYTHE_ARITHMETIC
#undef SCYTHE_BINARY

  friend constexpr Index operator+(const Index &x) noexcept { return x; }
  friend constexpr Index operator-(const Index &x) noexcept { return 0 - x; }
  friend constexpr Index &operator++(Index &x) noexcept { return x += 1; }
  friend constexpr Index &operator--(Index &x) noexcept { return x -= 1; }
  friend constexpr Index operator++(Index &x, int) noexcept { return ++x - 1; }
  friend constexpr Index operator--(Index &x, int) noexcept { return --x + 1; }

private:
  std::size_t values_[Dimensions] = {};
};

/// The primitives and the runtime count from the dimension that varies fastest.
template <int Dimensions>
constexpr int axis_of(int dimension) noexcept {
  return Dimensions - 1 - dimension;
}

/// The range or id that a primitive reports axis by axis.
template <class Index, std::size_t (&Query)(int) noexcept>
Index query_axes() noexcept {
  if constexpr (Index::dimensions == 1)
    return {Query(0)};
  else if constexpr (Index::dimensions == 2)
    return {Query(1), Query(0)};
  else
    return {Query(2), Query(1), Query(0)};
}

} // namespace sycl::detail

#endif
