#include "src/discovery.hpp"
#include "src/support.hpp"

#include <sycl/device.hpp>
#include <sycl/platform.hpp>

#include <algorithm>

namespace sycl {

using detail::impl_access;

platform::platform(detail::device_impl *member) noexcept
    : handle(member->platform) {}

backend platform::get_backend() const noexcept { return impl_->id; }

std::vector<device> platform::get_devices(info::device_type type) const {
  std::vector<device> devices = device::get_devices(type);
  auto is_foreign = [&](const device &dev) {
    return dev.get_platform() != *this;
  };
  devices.erase(std::remove_if(devices.begin(), devices.end(), is_foreign),
                devices.end());
  return devices;
}

bool platform::has(aspect wanted) const {
  std::vector<device> devices = get_devices();
  return std::all_of(devices.begin(), devices.end(),
                     [&](const device &dev) { return dev.has(wanted); });
}

std::vector<platform> platform::get_platforms() {
  std::vector<platform> platforms;
  for (detail::platform_impl *each : detail::visible_platforms())
    platforms.push_back(impl_access::make<platform>(each));
  return platforms;
}

const char *platform::query_text(detail::info_id id) const {
  switch (id) {
  case detail::info_id::name:
    return impl_->name.c_str();
  case detail::info_id::vendor:
    return impl_->vendor.c_str();
  case detail::info_id::version:
    return impl_->version.c_str();
  default:
    detail::fail(errc::invalid, "not a descriptor of sycl::info::platform");
  }
}

} // namespace sycl
