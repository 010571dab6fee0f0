// A work-item of a hierarchical kernel, and the memory that it keeps.

#ifndef SYCL_H_ITEM_HPP
#define SYCL_H_ITEM_HPP

#include <sycl/detail/factory.hpp>
#include <sycl/detail/local_alignment.hpp>
#include <sycl/detail/primitives.hpp>
#include <sycl/detail/work_sharing.hpp>
#include <sycl/item.hpp>

#include <cstddef>
#include <new>
#include <type_traits>

namespace sycl {

template <int Dimensions>
class group;

template <int Dimensions = 1>
class h_item {
  using item_type = item<Dimensions, false>;

public:
  static constexpr int dimensions = Dimensions;

  h_item() = delete;

#define SCYTHE_POSITION(name, position)                                        \
  item_type get_##name() const noexcept { return position; }                   \
  range<Dimensions> get_##name##_range() const noexcept {                      \
    return position.get_range();                                               \
  }                                                                            \
  std::size_t get_##name##_range(int dimension) const noexcept {               \
    return position.get_range(dimension);                                      \
  }                                                                            \
  id<Dimensions> get_##name##_id() const noexcept {                            \
    return position.get_id();                                                  \
  }                                                                            \
  std::size_t get_##name##_id(int dimension) const noexcept {                  \
    return position.get_id(dimension);                                         \
  }
  SCYTHE_POSITION(global, global_)
  SCYTHE_POSITION(local, logical_)
  SCYTHE_POSITION(logical_local, logical_)
  SCYTHE_POSITION(physical_local, physical_)
#undef SCYTHE_POSITION

  friend bool operator==(const h_item &lhs, const h_item &rhs) noexcept {
    return lhs.global_ == rhs.global_ && lhs.logical_ == rhs.logical_ &&
           lhs.physical_ == rhs.physical_;
  }
  friend bool operator!=(const h_item &lhs, const h_item &rhs) noexcept {
    return !(lhs == rhs);
  }

private:
  friend detail::factory;

  h_item(detail::factory, const id<Dimensions> &logical_id,
         const range<Dimensions> &logical_range) noexcept
      : global_(query<__scythe_global_id, __scythe_global_size>()),
        logical_(detail::factory::make<item_type>(logical_id, logical_range)),
        physical_(query<__scythe_local_id, __scythe_local_size>()) {}

  template <auto &Id, auto &Size>
  static item_type query() noexcept {
    return detail::factory::make<item_type>(
        detail::query_axes<id<Dimensions>, Id>(),
        detail::query_axes<range<Dimensions>, Size>());
  }

  item_type global_, logical_, physical_;
};

/// The object itself is the group's, and says where each work-item has its T.
template <class T, int Dimensions = 1>
class private_memory {
  /// Placement new treats an array specially.
  struct holder {
    T value;
  };
  static_assert(alignof(T) <= detail::largest_alignment,
                "private_memory is aligned to 128 bytes");
  static_assert(std::is_trivially_destructible_v<T>,
                "private_memory never runs the destructor of its type");

public:
  private_memory(const group<Dimensions> &)
      : offset_(__scythe_reserve_private(sizeof(holder), alignof(holder))) {
    if constexpr (!std::is_trivially_default_constructible_v<T>)
      detail::on_all_work_items([this] { ::new (address()) holder; });
  }

  T &operator()(const h_item<Dimensions> &) const noexcept {
    return static_cast<holder *>(address())->value;
  }

private:
  void *address() const noexcept {
    return static_cast<char *>(__scythe_private_memory()) + offset_;
  }

  std::size_t offset_;
};

namespace detail {

/// Runs the logical work-items that fall to this physical one. `position` holds
/// their ids in the dimensions before this one.
template <int Dimension, int Dimensions, class F>
void run_logical_items(const range<Dimensions> &extent, id<Dimensions> position,
                       const F &function) {
  if constexpr (Dimension == Dimensions) {
    function(factory::make<h_item<Dimensions>>(position, extent));
  } else {
    constexpr int axis = axis_of<Dimensions>(Dimension);
    for (std::size_t i = __scythe_local_id(axis); i < extent[Dimension];
         i += __scythe_local_size(axis)) {
      position[Dimension] = i;
      detail::run_logical_items<Dimension + 1>(extent, position, function);
    }
  }
}

} // namespace detail
} // namespace sycl

#endif
