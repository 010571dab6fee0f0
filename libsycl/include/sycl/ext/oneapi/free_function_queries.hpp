// sycl_ext_oneapi_free_function_queries: a work-item's place, from any function
// of an nd_range kernel.

#ifndef SYCL_EXT_ONEAPI_FREE_FUNCTION_QUERIES_HPP
#define SYCL_EXT_ONEAPI_FREE_FUNCTION_QUERIES_HPP

#include <sycl/detail/factory.hpp>
#include <sycl/nd_item.hpp>

namespace sycl::ext::oneapi::this_work_item {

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

} // namespace sycl::ext::oneapi::this_work_item

#endif
