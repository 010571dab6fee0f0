// sycl_ext_oneapi_free_function_kernels: launches and queries.

#ifndef SYCL_EXT_ONEAPI_EXPERIMENTAL_FREE_FUNCTION_KERNELS_HPP
#define SYCL_EXT_ONEAPI_EXPERIMENTAL_FREE_FUNCTION_KERNELS_HPP

#include <sycl/detail/free_function.hpp>
#include <sycl/detail/launch.hpp>
#include <sycl/ext/oneapi/experimental/function_properties.hpp>
#include <sycl/handler.hpp>
#include <sycl/kernel_bundle.hpp>
#include <sycl/queue.hpp>

#include <type_traits>
#include <utility>
#include <vector>

namespace sycl {
namespace detail {

/// Gives a queue and a handler one way to launch.
class launcher {
public:
  launcher(const queue &target) noexcept : queue_(&target) {}
  launcher(handler &target) noexcept : handler_(&target) {}

  template <auto *Function, int Dimensions, class... Args>
  void launch(const nd_range<Dimensions> &space, Args &&...args) const {
    const auto body =
        detail::body_maker<Function>(Function)(std::forward<Args>(args)...);
    kernel_launch work{free_function_descriptor<Function>(), &body,
                       sizeof body};
    set_geometry(work, space);
    if (handler_) {
      work.local_bytes = handler_->local_bytes();
      handler_->set_kernel(work);
    } else {
      mutable_queue().submit_kernel(work, {});
    }
  }

  template <class Commands>
  void run(Commands commands) const {
    if (handler_)
      commands(*handler_);
    else
      mutable_queue().submit(commands);
  }

private:
  /// The extension takes a copy, which refers to the same queue.
  queue &mutable_queue() const noexcept { return *const_cast<queue *>(queue_); }

  const queue *queue_ = nullptr;
  handler *handler_ = nullptr;
};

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

/// No launch property is defined.
struct properties {};
using empty_properties_t = properties;

template <class Range, class Properties = empty_properties_t>
class launch_config {
public:
  launch_config(Range space, Properties = {}) : space_(space) {}
  const Range &get_range() const noexcept { return space_; }

private:
  Range space_;
};

template <auto *Function, class... Args>
sycl::detail::if_launchable<Function, 0, Args...>
single_task(sycl::detail::launcher target, kernel_function_s<Function>,
            Args &&...args) {
  target.launch<Function>(nd_range<1>(1, 1), std::forward<Args>(args)...);
}

template <auto *Function, int Dimensions, class... Args>
sycl::detail::if_launchable<Function, Dimensions, Args...>
nd_launch(sycl::detail::launcher target, nd_range<Dimensions> space,
          kernel_function_s<Function>, Args &&...args) {
  target.launch<Function>(space, std::forward<Args>(args)...);
}

template <auto *Function, int Dimensions, class Properties, class... Args>
sycl::detail::if_launchable<Function, Dimensions, Args...>
nd_launch(sycl::detail::launcher target,
          launch_config<nd_range<Dimensions>, Properties> config,
          kernel_function_s<Function>, Args &&...args) {
  target.launch<Function>(config.get_range(), std::forward<Args>(args)...);
}

template <class... Args>
void single_task(sycl::detail::launcher target, const kernel &object,
                 Args &&...args) {
  target.run([&](auto &cgh) {
    cgh.set_args(args...);
    cgh.single_task(object);
  });
}

template <int Dimensions, class... Args>
void nd_launch(sycl::detail::launcher target, nd_range<Dimensions> space,
               const kernel &object, Args &&...args) {
  target.run([&](auto &cgh) {
    cgh.set_args(args...);
    cgh.parallel_for(space, object);
  });
}

template <int Dimensions, class Properties, class... Args>
void nd_launch(sycl::detail::launcher target,
               launch_config<nd_range<Dimensions>, Properties> config,
               const kernel &object, Args &&...args) {
  experimental::nd_launch(target, config.get_range(), object, args...);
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
