// Some of the program's kernels, for some devices. Images are finished at the
// link, so there are executable bundles only.

#ifndef SYCL_KERNEL_BUNDLE_HPP
#define SYCL_KERNEL_BUNDLE_HPP

#include <sycl/detail/free_function.hpp>
#include <sycl/kernel.hpp>

#include <memory>
#include <type_traits>
#include <vector>

namespace sycl {
namespace detail {

/// Null stands for all the kernels that the devices can run.
using kernel_choice = const list_view<kernel_id> *;

class SCYTHE_EXPORT bundle_base
    : public handle<bundle_base, std::shared_ptr<bundle_impl>> {
public:
  bool empty() const noexcept;
  backend get_backend() const noexcept;
  context get_context() const noexcept;
  std::vector<device> get_devices() const noexcept {
    std::vector<device> devices;
    list_devices(devices);
    return devices;
  }

  bool has_kernel(const kernel_id &id) const noexcept;
  bool has_kernel(const kernel_id &id, const device &dev) const noexcept;
  std::vector<kernel_id> get_kernel_ids() const {
    std::vector<kernel_id> ids;
    list_kernels(ids);
    return ids;
  }

protected:
  explicit bundle_base(std::shared_ptr<bundle_impl> impl) noexcept
      : handle(std::move(impl)) {}
  kernel find_kernel(const kernel_id &id) const;

private:
  void list_devices(list_sink<device> devices) const;
  void list_kernels(list_sink<kernel_id> ids) const;
};

SCYTHE_EXPORT std::shared_ptr<bundle_impl>
make_bundle(bundle_state state, const context &ctx, list_view<device> devices,
            kernel_choice kernels);
SCYTHE_EXPORT bool can_make_bundle(bundle_state state, const context &ctx,
                                   list_view<device> devices,
                                   kernel_choice kernels);

} // namespace detail

template <bundle_state State>
class kernel_bundle : public detail::bundle_base {
public:
  kernel get_kernel(const kernel_id &id) const {
    static_assert(State == bundle_state::executable,
                  "only an executable bundle has kernel objects");
    return find_kernel(id);
  }

  template <auto *Function>
  detail::if_kernel<Function, bool> ext_oneapi_has_kernel() const {
    return has_kernel(id_of<Function>());
  }
  template <auto *Function>
  detail::if_kernel<Function, bool>
  ext_oneapi_has_kernel(const device &dev) const {
    return has_kernel(id_of<Function>(), dev);
  }
  template <auto *Function>
  detail::if_kernel<Function, kernel> ext_oneapi_get_kernel() const {
    return get_kernel(id_of<Function>());
  }

private:
  friend struct detail::impl_access;
  explicit kernel_bundle(std::shared_ptr<detail::bundle_impl> impl) noexcept
      : bundle_base(std::move(impl)) {}

  template <auto *Function>
  static kernel_id id_of() {
    return detail::identify(detail::free_function_descriptor<Function>());
  }
};

inline kernel_bundle<bundle_state::executable>
kernel::get_kernel_bundle() const {
  return detail::impl_access::make<kernel_bundle<bundle_state::executable>>(
      owner());
}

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

} // namespace sycl

template <sycl::bundle_state State>
// NOLINTNEXTLINE(bugprone-std-namespace-modification)
struct std::hash<sycl::kernel_bundle<State>> : sycl::detail::handle_hash {};

#endif
