// A work-item of a kernel launched over an nd_range.

#ifndef SYCL_ND_ITEM_HPP
#define SYCL_ND_ITEM_HPP

#include <sycl/access.hpp>
#include <sycl/detail/factory.hpp>
#include <sycl/detail/primitives.hpp>
#include <sycl/detail/work_group_memory.hpp>
#include <sycl/group.hpp>
#include <sycl/nd_range.hpp>
#include <sycl/sub_group.hpp>

#include <cstddef>

namespace sycl {

template <int Dimensions = 1>
class nd_item : public detail::work_group_memory<Dimensions> {
  using id_type = id<Dimensions>;
  using range_type = range<Dimensions>;

public:
  static constexpr int dimensions = Dimensions;

  nd_item() = delete;

  id_type get_global_id() const noexcept {
    return id_without_offset() + get_offset();
  }
  std::size_t get_global_id(int dimension) const noexcept {
    const int axis = detail::axis_of<Dimensions>(dimension);
    return __scythe_global_id(axis) + __scythe_global_offset(axis);
  }
  std::size_t get_global_linear_id() const noexcept {
    return detail::linearize(id_without_offset(), get_global_range());
  }
  range_type get_global_range() const noexcept {
    return detail::query_axes<range_type, __scythe_global_size>();
  }
  std::size_t get_global_range(int dimension) const noexcept {
    return __scythe_global_size(detail::axis_of<Dimensions>(dimension));
  }
  id_type get_offset() const noexcept {
    return detail::query_axes<id_type, __scythe_global_offset>();
  }
  nd_range<Dimensions> get_nd_range() const noexcept {
    return {get_global_range(), get_local_range(), get_offset()};
  }

  id_type get_local_id() const noexcept { return get_group().get_local_id(); }
  std::size_t get_local_id(int dimension) const noexcept {
    return get_group().get_local_id(dimension);
  }
  std::size_t get_local_linear_id() const noexcept {
    return get_group().get_local_linear_id();
  }
  range_type get_local_range() const noexcept {
    return get_group().get_local_range();
  }
  std::size_t get_local_range(int dimension) const noexcept {
    return get_group().get_local_range(dimension);
  }

  group<Dimensions> get_group() const noexcept {
    return detail::factory::make<group<Dimensions>>();
  }
  std::size_t get_group(int dimension) const noexcept {
    return get_group().get_group_id(dimension);
  }
  std::size_t get_group_linear_id() const noexcept {
    return get_group().get_group_linear_id();
  }
  range_type get_group_range() const noexcept {
    return get_group().get_group_range();
  }
  std::size_t get_group_range(int dimension) const noexcept {
    return get_group().get_group_range(dimension);
  }

  sub_group get_sub_group() const noexcept {
    return detail::factory::make<sub_group>();
  }

  /// Orders both local and global memory, whichever space is named.
  void barrier(access::fence_space =
                   access::fence_space::global_and_local) const noexcept {
    __scythe_group_barrier();
  }

  /// A work-item sees no nd_item but its own.
  friend bool operator==(const nd_item &, const nd_item &) noexcept {
    return true;
  }
  friend bool operator!=(const nd_item &, const nd_item &) noexcept {
    return false;
  }

private:
  friend detail::factory;
  explicit nd_item(detail::factory) noexcept {}

  static id_type id_without_offset() noexcept {
    return detail::query_axes<id_type, __scythe_global_id>();
  }
};

} // namespace sycl

#endif
