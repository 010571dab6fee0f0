// A point of an index space.

#ifndef SYCL_ID_HPP
#define SYCL_ID_HPP

#include <sycl/detail/index_array.hpp>
#include <sycl/range.hpp>

#include <cstddef>
#include <type_traits>

namespace sycl {

template <int Dimensions, bool WithOffset>
class item;

namespace detail {

/// What a one-dimensional id or item converts to. A conversion template would
/// not go on to other integer types.
template <int Dimensions>
using scalar_index_t =
    std::conditional_t<Dimensions == 1, std::size_t, unavailable>;

} // namespace detail

template <int Dimensions = 1>
class id : public detail::index_array<id<Dimensions>, Dimensions> {
public:
  using detail::index_array<id, Dimensions>::index_array;

  constexpr id() noexcept = default;
  constexpr id(const range<Dimensions> &extent) noexcept {
    for (int d = 0; d < Dimensions; ++d)
      (*this)[d] = extent[d];
  }
  template <bool WithOffset>
  constexpr id(const item<Dimensions, WithOffset> &work_item) noexcept
      : id(work_item.get_id()) {}

  constexpr operator detail::scalar_index_t<Dimensions>() const noexcept {
    return this->get(0);
  }
};

id(std::size_t) -> id<1>;
id(std::size_t, std::size_t) -> id<2>;
id(std::size_t, std::size_t, std::size_t) -> id<3>;

namespace detail {

/// The position of `index` in row-major order.
template <int Dimensions>
constexpr std::size_t linearize(const id<Dimensions> &index,
                                const range<Dimensions> &extent) noexcept {
  std::size_t linear = index[0];
  for (int d = 1; d < Dimensions; ++d)
    linear = linear * extent[d] + index[d];
  return linear;
}

/// The inverse of linearize. The first dimension takes any excess.
template <int Dimensions>
constexpr id<Dimensions> delinearize(std::size_t linear,
                                     const range<Dimensions> &extent) noexcept {
  id<Dimensions> index;
  for (int d = Dimensions - 1; d > 0; --d) {
    index[d] = linear % extent[d];
    linear /= extent[d];
  }
  index[0] = linear;
  return index;
}

} // namespace detail
} // namespace sycl

#endif
