// A work-item of a kernel launched over a range.

#ifndef SYCL_ITEM_HPP
#define SYCL_ITEM_HPP

#include <sycl/detail/factory.hpp>
#include <sycl/id.hpp>
#include <sycl/range.hpp>

#include <cstddef>
#include <type_traits>

namespace sycl {

/// Holds its position by value, because one hardware thread may run many items.
template <int Dimensions = 1, bool WithOffset = true>
class item {
public:
  static constexpr int dimensions = Dimensions;

  item() = delete;

  constexpr id<Dimensions> get_id() const noexcept { return id_; }
  constexpr std::size_t get_id(int dimension) const noexcept {
    return id_[dimension];
  }
  constexpr std::size_t operator[](int dimension) const noexcept {
    return id_[dimension];
  }
  constexpr range<Dimensions> get_range() const noexcept { return range_; }
  constexpr std::size_t get_range(int dimension) const noexcept {
    return range_[dimension];
  }
  constexpr std::size_t get_linear_id() const noexcept {
    return detail::linearize(id_ - offset_, range_);
  }

  template <bool Available = WithOffset, std::enable_if_t<Available, int> = 0>
  constexpr id<Dimensions> get_offset() const noexcept {
    return offset_;
  }

  template <bool To, std::enable_if_t<To && !WithOffset, int> = 0>
  constexpr operator item<Dimensions, To>() const noexcept {
    return detail::factory::make<item<Dimensions, To>>(id_, range_, offset_);
  }

  constexpr operator detail::scalar_index_t<Dimensions>() const noexcept {
    return id_[0];
  }

  friend constexpr bool operator==(const item &lhs, const item &rhs) noexcept {
    return lhs.id_ == rhs.id_ && lhs.range_ == rhs.range_ &&
           lhs.offset_ == rhs.offset_;
  }
  friend constexpr bool operator!=(const item &lhs, const item &rhs) noexcept {
    return !(lhs == rhs);
  }

private:
  friend detail::factory;

  /// `index` includes the offset.
  constexpr item(detail::factory, const id<Dimensions> &index,
                 const range<Dimensions> &extent,
                 const id<Dimensions> &offset = {}) noexcept
      : id_(index), range_(extent), offset_(offset) {}

  id<Dimensions> id_;
  range<Dimensions> range_;
  id<Dimensions> offset_;
};

} // namespace sycl

#endif
