#include "src/kernel_impl.hpp"
#include "src/support.hpp"

#include <sycl/kernel_bundle.hpp>

#include <algorithm>

namespace sycl::detail {

bool bundle_impl::holds(const device_impl *dev) const {
  return std::find(devices.begin(), devices.end(), dev) != devices.end();
}

/// With no kernels yet.
static std::shared_ptr<bundle_impl> start_bundle(const context &ctx,
                                                 list_view<device> devices) {
  if (devices.empty())
    fail(errc::invalid, "a kernel bundle needs at least one device");
  auto bundle = std::make_shared<bundle_impl>();
  bundle->context = impl_access::get(ctx);
  for (const device &each : devices) {
    device_impl *dev = impl_access::get(each);
    bundle->context->require_member(*dev);
    if (!bundle->holds(dev))
      bundle->devices.push_back(dev);
  }
  return bundle;
}

static bool suits(const bundle_impl &bundle, const kernel_identity &kernel) {
  return std::any_of(
      bundle.devices.begin(), bundle.devices.end(),
      [&](device_impl *dev) { return is_compatible(kernel, *dev); });
}

/// Returns a kernel that was asked for but suits no device, or null.
static const kernel_identity *fill(bundle_impl &bundle, kernel_choice chosen) {
  auto add = [&](const kernel_identity *kernel) {
    if (!suits(bundle, *kernel))
      return false;
    if (bundle.kernels.try_emplace(kernel, *kernel, bundle).second)
      bundle.ids.push_back(kernel);
    return true;
  };
  if (!chosen) {
    for (const kernel_identity *kernel : all_kernels())
      add(kernel);
    return nullptr;
  }
  for (const kernel_id &id : *chosen)
    if (!add(impl_access::get(id)))
      return impl_access::get(id);
  return nullptr;
}

std::shared_ptr<bundle_impl> make_bundle(bundle_state state, const context &ctx,
                                         list_view<device> devices,
                                         kernel_choice kernels) {
  std::shared_ptr<bundle_impl> bundle = start_bundle(ctx, devices);
  if (state != bundle_state::executable)
    fail(errc::invalid,
         "no device has aspect::online_compiler or "
         "aspect::online_linker; ask for bundle_state::executable");
  if (const kernel_identity *unsuited = fill(*bundle, kernels))
    fail(errc::invalid, "none of the bundle's devices can run kernel '",
         unsuited->name,
         "'; ask is_compatible() first, or submit it to learn why");
  return bundle;
}

bool can_make_bundle(bundle_state state, const context &ctx,
                     list_view<device> devices, kernel_choice kernels) {
  std::shared_ptr<bundle_impl> bundle = start_bundle(ctx, devices);
  return state == bundle_state::executable && !fill(*bundle, kernels) &&
         !bundle->ids.empty();
}

bool bundle_base::empty() const noexcept { return impl_->ids.empty(); }

backend bundle_base::get_backend() const noexcept {
  return get_context().get_backend();
}

context bundle_base::get_context() const noexcept {
  return impl_access::make<context>(impl_->context);
}

bool bundle_base::has_kernel(const kernel_id &id) const noexcept {
  return impl_->kernels.count(impl_access::get(id)) != 0;
}

bool bundle_base::has_kernel(const kernel_id &id,
                             const device &dev) const noexcept {
  return has_kernel(id) && impl_->holds(impl_access::get(dev)) &&
         can_run(dev, id);
}

kernel bundle_base::find_kernel(const kernel_id &id) const {
  auto found = impl_->kernels.find(impl_access::get(id));
  if (found == impl_->kernels.end())
    fail(errc::invalid, "the bundle does not hold kernel '", id.get_name(),
         "'");
  return impl_access::make<kernel>(
      std::shared_ptr<kernel_impl>(impl_, &found->second));
}

void bundle_base::list_devices(list_sink<device> devices) const {
  for (device_impl *dev : impl_->devices)
    devices.append(impl_access::make<device>(dev));
}

void bundle_base::list_kernels(list_sink<kernel_id> ids) const {
  for (const kernel_identity *kernel : impl_->ids)
    ids.append(impl_access::make<kernel_id>(kernel));
}

} // namespace sycl::detail
