// The sub-group of the calling work-item.

#ifndef SYCL_SUB_GROUP_HPP
#define SYCL_SUB_GROUP_HPP

#include <sycl/detail/factory.hpp>
#include <sycl/detail/primitives.hpp>
#include <sycl/id.hpp>
#include <sycl/memory_enums.hpp>
#include <sycl/range.hpp>

#include <cstdint>

namespace sycl {

class sub_group {
public:
  using id_type = id<1>;
  using range_type = range<1>;
  using linear_id_type = std::uint32_t;
  static constexpr int dimensions = 1;
  static constexpr memory_scope fence_scope = memory_scope::sub_group;

  sub_group() = delete;

  id_type get_group_id() const noexcept { return get_group_linear_id(); }
  id_type get_local_id() const noexcept { return get_local_linear_id(); }
  range_type get_group_range() const noexcept {
    return get_group_linear_range();
  }
  range_type get_local_range() const noexcept {
    return get_local_linear_range();
  }
  range_type get_max_local_range() const noexcept {
    return __scythe_sub_group_max_size();
  }

  linear_id_type get_group_linear_id() const noexcept {
    return __scythe_sub_group_id();
  }
  linear_id_type get_local_linear_id() const noexcept {
    return __scythe_sub_group_local_id();
  }
  linear_id_type get_group_linear_range() const noexcept {
    return __scythe_sub_group_count();
  }
  linear_id_type get_local_linear_range() const noexcept {
    return __scythe_sub_group_size();
  }
  bool leader() const noexcept { return get_local_linear_id() == 0; }

  /// A work-item sees no sub-group but its own.
  friend bool operator==(const sub_group &, const sub_group &) noexcept {
    return true;
  }
  friend bool operator!=(const sub_group &, const sub_group &) noexcept {
    return false;
  }

private:
  friend detail::factory;
  explicit sub_group(detail::factory) noexcept {}
};

} // namespace sycl

#endif
