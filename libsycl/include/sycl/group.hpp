// The work-group of the calling work-item.

#ifndef SYCL_GROUP_HPP
#define SYCL_GROUP_HPP

#include <sycl/detail/factory.hpp>
#include <sycl/detail/primitives.hpp>
#include <sycl/detail/work_group_memory.hpp>
#include <sycl/h_item.hpp>
#include <sycl/id.hpp>
#include <sycl/memory_enums.hpp>
#include <sycl/range.hpp>

#include <cstddef>

namespace sycl {

template <int Dimensions = 1>
class group : public detail::work_group_memory<Dimensions> {
public:
  using id_type = id<Dimensions>;
  using range_type = range<Dimensions>;
  using linear_id_type = std::size_t;
  static constexpr int dimensions = Dimensions;
  static constexpr memory_scope fence_scope = memory_scope::work_group;

  group() = delete;

  id_type get_group_id() const noexcept {
    return detail::query_axes<id_type, __scythe_group_id>();
  }
  id_type get_local_id() const noexcept {
    return detail::query_axes<id_type, __scythe_local_id>();
  }
  range_type get_group_range() const noexcept {
    return detail::query_axes<range_type, __scythe_group_count>();
  }
  range_type get_local_range() const noexcept {
    return detail::query_axes<range_type, __scythe_local_size>();
  }
  range_type get_max_local_range() const noexcept { return get_local_range(); }

  std::size_t get_group_id(int dimension) const noexcept {
    return __scythe_group_id(detail::axis_of<Dimensions>(dimension));
  }
  std::size_t get_local_id(int dimension) const noexcept {
    return __scythe_local_id(detail::axis_of<Dimensions>(dimension));
  }
  std::size_t get_group_range(int dimension) const noexcept {
    return __scythe_group_count(detail::axis_of<Dimensions>(dimension));
  }
  std::size_t get_local_range(int dimension) const noexcept {
    return __scythe_local_size(detail::axis_of<Dimensions>(dimension));
  }
  std::size_t operator[](int dimension) const noexcept {
    return get_group_id(dimension);
  }

  std::size_t get_group_linear_id() const noexcept {
    return detail::linearize(get_group_id(), get_group_range());
  }
  std::size_t get_local_linear_id() const noexcept {
    return detail::linearize(get_local_id(), get_local_range());
  }
  std::size_t get_group_linear_range() const noexcept {
    return get_group_range().size();
  }
  std::size_t get_local_linear_range() const noexcept {
    return get_local_range().size();
  }
  bool leader() const noexcept { return get_local_linear_id() == 0; }

  // The names of SYCL 1.2.1.
  id_type get_id() const noexcept { return get_group_id(); }
  std::size_t get_id(int dimension) const noexcept {
    return get_group_id(dimension);
  }
  std::size_t get_linear_id() const noexcept { return get_group_linear_id(); }
  range_type get_global_range() const noexcept {
    return detail::query_axes<range_type, __scythe_global_size>();
  }
  std::size_t get_global_range(int dimension) const noexcept {
    return __scythe_global_size(detail::axis_of<Dimensions>(dimension));
  }

  template <class F>
  void parallel_for_work_item(const F &function) const noexcept {
    detail::on_all_work_items([&function, self = *this] {
      function(detail::factory::make<h_item<Dimensions>>(
          self.get_local_id(), self.get_local_range()));
    });
  }
  template <class F>
  void parallel_for_work_item(range_type logical_range,
                              const F &function) const noexcept {
    detail::on_all_work_items([&function, logical_range] {
      detail::run_logical_items<0>(logical_range, id_type(), function);
    });
  }

  /// A work-item sees no group but its own.
  friend bool operator==(const group &, const group &) noexcept { return true; }
  friend bool operator!=(const group &, const group &) noexcept {
    return false;
  }

private:
  friend detail::factory;
  explicit group(detail::factory) noexcept {}
};

} // namespace sycl

#endif
