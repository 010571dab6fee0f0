// The extent of an index space.

#ifndef SYCL_RANGE_HPP
#define SYCL_RANGE_HPP

#include <sycl/detail/index_array.hpp>

#include <cstddef>

namespace sycl {

template <int Dimensions = 1>
class range : public detail::index_array<range<Dimensions>, Dimensions> {
public:
  using detail::index_array<range, Dimensions>::index_array;

  constexpr std::size_t size() const noexcept {
    std::size_t product = this->get(0);
    for (int d = 1; d < Dimensions; ++d)
      product *= this->get(d);
    return product;
  }
};

range(std::size_t) -> range<1>;
range(std::size_t, std::size_t) -> range<2>;
range(std::size_t, std::size_t, std::size_t) -> range<3>;

} // namespace sycl

#endif
