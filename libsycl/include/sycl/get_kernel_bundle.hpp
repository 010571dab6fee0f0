// Obtains bundles of the program's kernels.

#ifndef SYCL_GET_KERNEL_BUNDLE_HPP
#define SYCL_GET_KERNEL_BUNDLE_HPP

#include <sycl/kernel_bundle.hpp>

#include <memory>
#include <type_traits>
#include <vector>

namespace sycl {
namespace detail {

/// Null stands for all the kernels that the devices can run.
using kernel_choice = const list_view<kernel_id> *;

SCYTHE_EXPORT std::shared_ptr<bundle_impl>
make_bundle(bundle_state state, const context &ctx, list_view<device> devices,
            kernel_choice kernels);
SCYTHE_EXPORT bool can_make_bundle(bundle_state state, const context &ctx,
                                   list_view<device> devices,
                                   kernel_choice kernels);

template <class Selector, bundle_state State>
using if_image_selector = std::enable_if_t<
    std::is_invocable_r_v<bool, Selector &, const sycl::device_image<State> &>,
    int>;

} // namespace detail

template <bundle_state State>
kernel_bundle<State> get_kernel_bundle(const context &ctx,
                                       const std::vector<device> &devices) {
  return detail::impl_access::make<kernel_bundle<State>>(
      detail::make_bundle(State, ctx, devices, nullptr));
}
template <bundle_state State>
kernel_bundle<State> get_kernel_bundle(const context &ctx,
                                       const std::vector<device> &devices,
                                       const std::vector<kernel_id> &ids) {
  const detail::list_view<kernel_id> chosen = ids;
  return detail::impl_access::make<kernel_bundle<State>>(
      detail::make_bundle(State, ctx, devices, &chosen));
}
template <bundle_state State>
kernel_bundle<State> get_kernel_bundle(const context &ctx) {
  return get_kernel_bundle<State>(ctx, ctx.get_devices());
}
template <bundle_state State>
kernel_bundle<State> get_kernel_bundle(const context &ctx,
                                       const std::vector<kernel_id> &ids) {
  return get_kernel_bundle<State>(ctx, ctx.get_devices(), ids);
}

template <class Name, bundle_state State>
kernel_bundle<State> get_kernel_bundle(const context &ctx,
                                       const std::vector<device> &devices) {
  return get_kernel_bundle<State>(ctx, devices, {get_kernel_id<Name>()});
}
template <class Name, bundle_state State>
kernel_bundle<State> get_kernel_bundle(const context &ctx) {
  return get_kernel_bundle<Name, State>(ctx, ctx.get_devices());
}

template <bundle_state State, class Selector,
          detail::if_image_selector<Selector, State> = 0>
kernel_bundle<State> get_kernel_bundle(const context &ctx,
                                       const std::vector<device> &devices,
                                       Selector selector) {
  std::vector<kernel_id> chosen;
  for (const device_image<State> &image :
       get_kernel_bundle<State>(ctx, devices))
    if (selector(image))
      chosen.push_back(detail::impl_access::make<kernel_id>(
          detail::impl_access::get(image)));
  return get_kernel_bundle<State>(ctx, devices, chosen);
}
template <bundle_state State, class Selector,
          detail::if_image_selector<Selector, State> = 0>
kernel_bundle<State> get_kernel_bundle(const context &ctx, Selector selector) {
  return get_kernel_bundle<State>(ctx, ctx.get_devices(), selector);
}

template <bundle_state State>
bool has_kernel_bundle(const context &ctx, const std::vector<device> &devices) {
  return detail::can_make_bundle(State, ctx, devices, nullptr);
}
template <bundle_state State>
bool has_kernel_bundle(const context &ctx, const std::vector<device> &devices,
                       const std::vector<kernel_id> &ids) {
  const detail::list_view<kernel_id> chosen = ids;
  return detail::can_make_bundle(State, ctx, devices, &chosen);
}
template <bundle_state State>
bool has_kernel_bundle(const context &ctx) {
  return has_kernel_bundle<State>(ctx, ctx.get_devices());
}
template <bundle_state State>
bool has_kernel_bundle(const context &ctx, const std::vector<kernel_id> &ids) {
  return has_kernel_bundle<State>(ctx, ctx.get_devices(), ids);
}

template <class Name, bundle_state State>
bool has_kernel_bundle(const context &ctx, const std::vector<device> &devices) {
  return has_kernel_bundle<State>(ctx, devices, {get_kernel_id<Name>()});
}
template <class Name, bundle_state State>
bool has_kernel_bundle(const context &ctx) {
  return has_kernel_bundle<Name, State>(ctx, ctx.get_devices());
}

} // namespace sycl

#endif
