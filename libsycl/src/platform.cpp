#include "src/device_info.hpp"
#include "src/discovery.hpp"
#include "src/filter_names.hpp"
#include "src/support.hpp"

#include <sycl/device.hpp>
#include <sycl/platform.hpp>

#include <algorithm>

namespace sycl {

using detail::impl_access;

platform::platform(detail::device_impl *member) noexcept
    : handle(member->platform) {}

backend platform::get_backend() const noexcept { return impl_->id; }

void platform::list_devices(info::device_type type,
                            detail::list_sink<device> devices) const {
  if (type == info::device_type::automatic) {
    if (device chosen; chosen.get_platform() == *this)
      devices.append(chosen);
    return;
  }
  for (detail::device_impl *dev : impl_->visible_devices)
    if (detail::covers(type, dev->properties.type))
      devices.append(impl_access::make<device>(dev));
}

bool platform::has(aspect wanted) const {
  std::vector<device> devices = get_devices();
  return std::all_of(devices.begin(), devices.end(),
                     [&](const device &dev) { return dev.has(wanted); });
}

void platform::list_platforms(detail::list_sink<platform> platforms) {
  for (const detail::backend_outline &outline : detail::backend_outlines())
    for (detail::platform_impl *each : detail::visible_platforms(outline.id))
      platforms.append(impl_access::make<platform>(each));
}

bool platform::lists_extension(const char *name) const {
  const auto &devices = impl_->visible_devices;
  return std::all_of(devices.begin(), devices.end(), [&](const auto *dev) {
    return dev->properties.has_extension(name);
  });
}

void platform::list_extensions(detail::list_sink<const char *> names) const {
  for (const std::string &name :
       impl_->visible_devices.front()->properties.extensions)
    if (lists_extension(name.c_str()))
      names.append(name.c_str());
}

const char *platform::query_text(detail::info_id id) const {
  switch (id) {
  case detail::info_id::name:
    return impl_->name.c_str();
  case detail::info_id::vendor:
    return impl_->vendor.c_str();
  case detail::info_id::version:
    return impl_->version.c_str();
  case detail::info_id::profile:
    return impl_->id == backend::opencl
               ? detail::text_about(*impl_->visible_devices.front(), id).c_str()
               : "FULL_PROFILE";
  default:
    detail::fail(errc::invalid, "not a descriptor of sycl::info::platform");
  }
}

} // namespace sycl
