// sycl_ext_oneapi_free_function_queries: a work-item's place, from any function
// of an nd_range kernel.

#ifndef SYCL_EXT_ONEAPI_FREE_FUNCTION_QUERIES_HPP
#define SYCL_EXT_ONEAPI_FREE_FUNCTION_QUERIES_HPP

#include <sycl/detail/factory.hpp>
#include <sycl/item.hpp>
#include <sycl/nd_item.hpp>

#define SYCL_EXT_ONEAPI_FREE_FUNCTION_QUERIES 1

namespace sycl::ext::oneapi {
namespace this_work_item {

template <int Dimensions>
nd_item<Dimensions> get_nd_item() noexcept {
  return sycl::detail::factory::make<nd_item<Dimensions>>();
}

template <int Dimensions>
group<Dimensions> get_work_group() noexcept {
  return get_nd_item<Dimensions>().get_group();
}

inline sub_group get_sub_group() noexcept {
  return sycl::detail::factory::make<sub_group>();
}

} // namespace this_work_item

// The older spellings. The first two also serve a kernel over a range.
namespace experimental {

template <int Dimensions>
id<Dimensions> this_id() noexcept {
  return this_work_item::get_nd_item<Dimensions>().get_global_id();
}

template <int Dimensions>
item<Dimensions, false> this_item() noexcept {
  const auto self = this_work_item::get_nd_item<Dimensions>();
  return sycl::detail::factory::make<item<Dimensions, false>>(
      self.get_global_id(), self.get_global_range(), self.get_offset());
}

template <int Dimensions>
nd_item<Dimensions> this_nd_item() noexcept {
  return this_work_item::get_nd_item<Dimensions>();
}

template <int Dimensions>
group<Dimensions> this_group() noexcept {
  return this_work_item::get_work_group<Dimensions>();
}

inline sub_group this_sub_group() noexcept {
  return this_work_item::get_sub_group();
}

} // namespace experimental
} // namespace sycl::ext::oneapi

#endif
