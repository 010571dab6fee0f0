#include "src/context_impl.hpp"
#include "src/device_info.hpp"
#include "src/immortal.hpp"
#include "src/os.hpp"
#include "src/support.hpp"

#include <sycl/context.hpp>

#include <algorithm>
#include <map>

namespace sycl {
namespace detail {

bool context_impl::holds(const device_impl *dev) const {
  return std::count(devices.begin(), devices.end(), dev) != 0 ||
         std::count(runners.begin(), runners.end(), dev) != 0;
}

device_impl &context_impl::runner_of(device_impl &dev) const {
  for (std::size_t i = 0; i < runners.size(); ++i)
    if (devices[i] == &dev)
      return *runners[i];
  return dev;
}

device_impl &context_impl::device_run_by(device_impl &runner) const {
  for (std::size_t i = 0; i < runners.size(); ++i)
    if (runners[i] == &runner)
      return *devices[i];
  return runner;
}

void context_impl::require_member(const device_impl &dev) const {
  if (!holds(&dev))
    fail(errc::invalid, "the context does not hold the device '",
         dev.properties.name, "'");
}

std::shared_ptr<context_impl> default_context(const platform_impl &platform) {
  struct default_contexts {
    os::table_mutex mutex;
    std::map<const platform_impl *, std::shared_ptr<context_impl>> of;
  };
  auto &all = immortal<default_contexts>();
  std::lock_guard lock(all.mutex);
  std::shared_ptr<context_impl> &ctx = all.of[&platform];
  if (!ctx)
    ctx = std::make_shared<context_impl>(
        context_impl{platform.visible_devices, {}});
  return ctx;
}

} // namespace detail

using detail::impl_access;

std::shared_ptr<detail::context_impl>
context::create(detail::list_view<device> devices,
                const async_handler &on_error) {
  if (devices.empty())
    detail::fail(errc::invalid, "a context needs at least one device");
  const device &first = *devices.begin();
  auto result = std::make_shared<detail::context_impl>();
  result->on_error = on_error;
  for (const device &dev : devices) {
    if (dev.get_platform() != first.get_platform())
      detail::fail(errc::invalid, "'", dev.get_info<info::device::name>(),
                   "' and '", first.get_info<info::device::name>(),
                   "' are of different platforms; give each its own context");
    result->devices.push_back(impl_access::get(dev));
  }
  return result;
}

backend context::get_backend() const noexcept {
  return impl_->devices.front()->platform->id;
}

platform context::get_platform() const {
  return impl_access::make<platform>(impl_->devices.front()->platform);
}

void context::list_devices(detail::list_sink<device> devices) const {
  for (detail::device_impl *dev : impl_->devices)
    devices.append(impl_access::make<device>(dev));
}

void context::query_list(detail::info_id id,
                         detail::list_sink<std::size_t> values) const {
  std::map<std::size_t, std::size_t> devices_with;
  for (const detail::device_impl *dev : impl_->devices)
    for (std::size_t value : detail::list_about(*dev, id))
      if (++devices_with[value] == impl_->devices.size())
        values.append(value);
}

} // namespace sycl
