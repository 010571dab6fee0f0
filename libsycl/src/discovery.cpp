#include "src/discovery.hpp"

#include "src/device_filter.hpp"
#include "src/loader_guard.hpp"
#include "src/os.hpp"
#include "src/support.hpp"

#include <cstdlib>
#include <mutex>

namespace sycl::detail {
namespace {

usm::alloc read_shared_usm_backing() {
  const char *variable = std::getenv("SCYTHE_SHARED_USM");
  std::string_view value = variable ? variable : "";
  if (value.empty() || value == "managed")
    return usm::alloc::shared;
  if (value != "host")
    fail(errc::invalid, "SCYTHE_SHARED_USM='", value,
         "' is invalid: use 'managed' (the default) or 'host'");
  return usm::alloc::host;
}

class backend_slot {
public:
  backend_slot(backend id, probe_result (*probe)()) : id(id), probe_(probe) {}

  /// Opens the driver. One that is broken gives a problem and no device.
  const probe_result &found() {
    std::call_once(probed_, [&] {
      try {
        if (os::process_is_ending() && id != backend::ext_oneapi_native_cpu)
          fail(errc::runtime, driver_has_shut_down);
        found_ = probe_();
      } catch (const exception &error) {
        found_.problems.emplace_back(error.what());
      }
      for (auto &platform : found_.platforms)
        for (auto &dev : platform->devices)
          dev = guard_from_loader(std::move(dev));
    });
    return found_;
  }

  const backend id;

private:
  probe_result (*probe_)();
  std::once_flag probed_;
  probe_result found_;
};

struct inventory {
  inventory() {
    for (backend_slot &slot : backends)
      if (filter.may_allow(slot.id))
        admit(slot.found());
  }

  void admit(const probe_result &found) {
    std::size_t index = 0;
    for (const auto &platform : found.platforms) {
      for (const auto &dev : platform->devices)
        if (filter.allows(platform->id, dev->properties.type, index++))
          admit(*dev, *platform);
      if (!platform->visible_devices.empty())
        platforms.push_back(platform.get());
    }
  }

  void admit(device_impl &dev, platform_impl &platform) {
    using scythe::Aspect;
    device_properties &facts = dev.properties;
    if (shared_backing == usm::alloc::host) {
      facts.set(Aspect::usm_shared_allocations,
                facts.has(Aspect::usm_host_allocations));
      facts.set(Aspect::usm_atomic_shared_allocations,
                facts.has(Aspect::usm_atomic_host_allocations));
    }
    dev.platform = &platform;
    dev.ordinal = devices.size();
    devices.push_back(&dev);
    platform.visible_devices.push_back(&dev);
  }

  device_filter filter{std::getenv("ONEAPI_DEVICE_SELECTOR")};
  usm::alloc shared_backing = read_shared_usm_backing();
  backend_slot backends[4] = {
      {backend::ext_oneapi_cuda, probe_cuda},
      {backend::ext_oneapi_hip, probe_hip},
      {backend::opencl, probe_opencl},
      {backend::ext_oneapi_native_cpu, probe_native_cpu}};
  std::vector<platform_impl *> platforms;
  std::vector<device_impl *> devices;
};

std::vector<std::string> hidden_devices(const probe_result &found) {
  std::vector<std::string> names;
  for (const auto &platform : found.platforms)
    for (const auto &dev : platform->devices)
      if (!dev->platform)
        names.push_back(concat("'", dev->properties.name, "'"));
  return names;
}

} // namespace

const std::vector<platform_impl *> &visible_platforms() {
  return immortal<inventory>().platforms;
}

const std::vector<device_impl *> &visible_devices() {
  return immortal<inventory>().devices;
}

usm::alloc shared_usm_backing() { return immortal<inventory>().shared_backing; }

std::vector<std::string> explain_missing_devices() {
  auto &all = immortal<inventory>();
  std::vector<std::string> lines;
  for (backend_slot &slot : all.backends) {
    std::vector<std::string> reasons = slot.found().problems;
    if (auto hidden = hidden_devices(slot.found()); !hidden.empty())
      reasons.push_back(
          concat(all.filter.quoted(), " hides ", join(hidden, ", ")));
    for (const std::string &reason : reasons)
      lines.push_back(concat(backend_label(slot.id), ": ", reason));
  }
  return lines;
}

} // namespace sycl::detail
