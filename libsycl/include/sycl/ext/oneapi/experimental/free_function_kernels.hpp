// sycl_ext_oneapi_free_function_kernels: launches and queries.

#ifndef SYCL_EXT_ONEAPI_EXPERIMENTAL_FREE_FUNCTION_KERNELS_HPP
#define SYCL_EXT_ONEAPI_EXPERIMENTAL_FREE_FUNCTION_KERNELS_HPP

#include <sycl/detail/free_function.hpp>
#include <sycl/detail/launch.hpp>
#include <sycl/detail/launcher.hpp>
#include <sycl/ext/oneapi/experimental/enqueue_functions.hpp>
#include <sycl/ext/oneapi/experimental/function_properties.hpp>
#include <sycl/ext/oneapi/experimental/properties.hpp>
#include <sycl/get_kernel_bundle.hpp>
#include <sycl/handler.hpp>
#include <sycl/queue.hpp>

#include <type_traits>
#include <utility>
#include <vector>

#define SYCL_EXT_ONEAPI_FREE_FUNCTION_KERNELS 1

namespace sycl {
namespace detail {

template <auto *Function, int Dimensions, class... Args>
void launch_free_function(launcher target, const nd_range<Dimensions> &space,
                          Args &&...args) {
  const auto body =
      detail::body_maker<Function>(Function)(std::forward<Args>(args)...);
  kernel_launch work{free_function_descriptor<Function>(), &body, sizeof body};
  set_geometry(work, space);
  target.launch(work);
}

template <auto *Function, int Dimensions, class... Args>
using if_launchable =
    if_kernels_are<kernel_dimensions<Function> == Dimensions &&
                   std::is_invocable_v<decltype(Function), Args...>>;

} // namespace detail

namespace ext::oneapi::experimental {

template <auto *Function>
struct kernel_function_s {};
template <auto *Function>
inline constexpr kernel_function_s<Function> kernel_function;

template <auto *Function, class... Args>
sycl::detail::if_launchable<Function, 0, Args...>
single_task(sycl::detail::launcher target, kernel_function_s<Function>,
            Args &&...args) {
  sycl::detail::launch_free_function<Function>(target, nd_range<1>(1, 1),
                                               std::forward<Args>(args)...);
}

template <auto *Function, int Dimensions, class... Args>
sycl::detail::if_launchable<Function, Dimensions, Args...>
nd_launch(sycl::detail::launcher target, nd_range<Dimensions> space,
          kernel_function_s<Function>, Args &&...args) {
  sycl::detail::launch_free_function<Function>(target, space,
                                               std::forward<Args>(args)...);
}

template <auto *Function, int Dimensions, class Properties, class... Args>
sycl::detail::if_launchable<Function, Dimensions, Args...>
nd_launch(sycl::detail::launcher target,
          launch_config<nd_range<Dimensions>, Properties> config,
          kernel_function_s<Function>, Args &&...args) {
  sycl::detail::launch_free_function<Function>(target, config.get_range(),
                                               std::forward<Args>(args)...);
}

template <auto *Function>
sycl::detail::if_kernel<Function, kernel_id> get_kernel_id() {
  return sycl::detail::identify(
      sycl::detail::free_function_descriptor<Function>());
}

template <auto *Function, bundle_state State>
sycl::detail::if_kernel<Function, kernel_bundle<State>>
get_kernel_bundle(const context &ctx, const std::vector<device> &devices) {
  return sycl::get_kernel_bundle<State>(ctx, devices,
                                        {get_kernel_id<Function>()});
}
template <auto *Function, bundle_state State>
sycl::detail::if_kernel<Function, kernel_bundle<State>>
get_kernel_bundle(const context &ctx) {
  return get_kernel_bundle<Function, State>(ctx, ctx.get_devices());
}

template <auto *Function, bundle_state State>
sycl::detail::if_kernel<Function, bool>
has_kernel_bundle(const context &ctx, const std::vector<device> &devices) {
  return sycl::has_kernel_bundle<State>(ctx, devices,
                                        {get_kernel_id<Function>()});
}
template <auto *Function, bundle_state State>
sycl::detail::if_kernel<Function, bool> has_kernel_bundle(const context &ctx) {
  return has_kernel_bundle<Function, State>(ctx, ctx.get_devices());
}

template <auto *Function>
sycl::detail::if_kernel<Function, bool> is_compatible(const device &dev) {
  return sycl::is_compatible({get_kernel_id<Function>()}, dev);
}

template <auto *Function, class Param>
sycl::detail::if_kernel<Function, typename Param::return_type>
get_kernel_info(const context &ctx) {
  return get_kernel_bundle<Function, bundle_state::executable>(ctx)
      .template ext_oneapi_get_kernel<Function>()
      .template get_info<Param>();
}
template <auto *Function, class Param>
sycl::detail::if_kernel<Function, typename Param::return_type>
get_kernel_info(const context &ctx, const device &dev) {
  return get_kernel_bundle<Function, bundle_state::executable>(ctx)
      .template ext_oneapi_get_kernel<Function>()
      .template get_info<Param>(dev);
}
template <auto *Function, class Param>
sycl::detail::if_kernel<Function, typename Param::return_type>
get_kernel_info(const queue &target) {
  return get_kernel_info<Function, Param>(target.get_context(),
                                          target.get_device());
}

} // namespace ext::oneapi::experimental
} // namespace sycl

#endif
