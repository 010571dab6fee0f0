#include "src/device_info.hpp"
#include "src/discovery.hpp"
#include "src/support.hpp"

#include <sycl/device.hpp>
#include <sycl/ext/oneapi/experimental/device_architecture.hpp>

namespace sycl {

using detail::impl_access;
using detail::info_id;

#define SCYTHE_ASPECT(name, value)                                             \
  static_assert(static_cast<int>(aspect::name) == (value),                     \
                "sycl::aspect must match the device table");
#include "scythe/Target/DeviceConfigFile.inc"

static_assert(static_cast<std::uint64_t>(detail::architecture::x86_64) ==
              scythe::findDeviceByName("native_cpu")->Architecture);

backend device::get_backend() const noexcept { return impl_->platform->id; }

platform device::get_platform() const {
  return impl_access::make<platform>(impl_->platform);
}

bool device::has(aspect wanted) const {
  return impl_->properties.has(static_cast<scythe::Aspect>(wanted));
}

bool device::ext_oneapi_can_access_peer(const device &peer,
                                        ext::oneapi::peer_access kind) const {
  return peer != *this && peer.impl_->platform == impl_->platform &&
         impl_->can_access(peer.impl_->native_device(),
                           kind == ext::oneapi::peer_access::atomics_supported);
}

static void set_peer_access(const device &user, const device &peer,
                            bool enabled) {
  detail::device_impl &from = *detail::impl_access::get(user);
  const detail::device_impl &to = *detail::impl_access::get(peer);
  if (!user.ext_oneapi_can_access_peer(peer))
    detail::fail(errc::invalid, "'", from.properties.name,
                 "' cannot access the memory of '", to.properties.name,
                 "'; ask ext_oneapi_can_access_peer first");
  if (!from.set_access(to.native_device(), enabled))
    detail::fail(errc::invalid, "the access of '", from.properties.name,
                 "' to the memory of '", to.properties.name, "' is ",
                 enabled ? "already" : "not", " enabled");
}

void device::ext_oneapi_enable_peer_access(const device &peer) const {
  set_peer_access(*this, peer, /*enabled=*/true);
}

void device::ext_oneapi_disable_peer_access(const device &peer) const {
  set_peer_access(*this, peer, /*enabled=*/false);
}

bool device::ext_oneapi_architecture_is(detail::architecture arch) const {
  return static_cast<std::uint64_t>(arch) ==
         query_number(info_id::architecture);
}

bool device::ext_oneapi_architecture_is(detail::arch_category category) const {
  return category == detail::category_of(static_cast<detail::architecture>(
                         impl_->properties.architecture));
}

void device::list_devices(info::device_type type,
                          detail::list_sink<device> devices) {
  if (type == info::device_type::automatic && detail::has_visible_device())
    return devices.append(device());
  for (detail::device_impl *dev : detail::visible_devices(type))
    devices.append(device(dev));
}

bool device::lists_extension(const char *name) const {
  return impl_->properties.has_extension(name);
}

void device::refuse_partition() const {
  detail::fail(errc::feature_not_supported, "'", impl_->properties.name,
               "' cannot be partitioned; check "
               "info::device::partition_properties first");
}

const char *device::query_text(info_id id) const {
  return detail::text_about(*impl_, id).c_str();
}

std::uint64_t device::query_number(info_id id) const {
  return detail::number_about(*impl_, id);
}

void device::query_list(info_id id,
                        detail::list_sink<std::size_t> values) const {
  for (std::size_t value : detail::list_about(*impl_, id))
    values.append(value);
}

void device::query_words(info_id id,
                         detail::list_sink<const char *> words) const {
  if (id == info_id::extensions) {
    for (const std::string &name : impl_->properties.extensions)
      words.append(name.c_str());
  } else if (id != info_id::built_in_kernels) {
    words.append(query_text(id));
  }
}

} // namespace sycl
