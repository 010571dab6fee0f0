#include "src/discovery.hpp"

#include "src/allow_list.hpp"
#include "src/device_filter.hpp"
#include "src/listing.hpp"
#include "src/loader_guard.hpp"
#include "src/os.hpp"
#include "src/support.hpp"

#include <algorithm>
#include <cstdlib>
#include <exception>
#include <map>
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
  backend_slot(backend id, probe_result (*probe)(),
               std::vector<const char *> device_files)
      : id(id), device_files(std::move(device_files)), probe_(probe) {}

  /// Opens the driver. One that is broken gives a problem and no device.
  const probe_result &found() {
    std::call_once(probed_, [&] {
      try {
        if (os::process_is_ending() && id != backend::ext_oneapi_native_cpu)
          fail(errc::runtime, driver_has_shut_down);
        found_ = probe_();
      } catch (const std::exception &error) {
        found_.problems.emplace_back(error.what());
      }
      for (auto &platform : found_.platforms)
        for (auto &dev : platform->devices)
          dev = guard_from_loader(std::move(dev));
    });
    return found_;
  }

  void set_aside(const std::string &reason) {
    std::call_once(probed_, [&] { found_.problems.push_back(reason); });
  }

  const backend id;
  /// Patterns for the files that its drivers open on Linux.
  const std::vector<const char *> device_files;

private:
  probe_result (*probe_)();
  std::once_flag probed_;
  probe_result found_;
};

/// What is known before any driver is opened.
struct backend_table {
  /// The variable that rules out all of a back end, or null. Its driver then
  /// stays closed: it may be the one that crashes.
  const std::string *excluder_of(backend id) const {
    return !list.may_allow(id)     ? &list.quoted()
           : !filter.may_allow(id) ? &filter.quoted()
                                   : nullptr;
  }

  backend_slot &slot_of(backend id) {
    return *std::find_if(std::begin(slots), std::end(slots),
                         [&](backend_slot &slot) { return slot.id == id; });
  }

  const settings variables;
  const allow_list list{variables};
  const device_filter filter{variables};
  backend_slot slots[4] = {
      {backend::ext_oneapi_cuda,
       probe_cuda,
       {"/dev/nvidiactl", "/dev/nvidia[0-9]*", "/dev/nvidia-uvm"}},
      {backend::ext_oneapi_hip, probe_hip, {"/dev/kfd", "/dev/dri/renderD*"}},
      {backend::opencl, probe_opencl, {"/dev/dri/renderD*"}},
      {backend::ext_oneapi_native_cpu, probe_native_cpu, {}}};
};

struct inventory {
  inventory() {
    for (backend_slot &slot : backends.slots)
      if (!backends.excluder_of(slot.id))
        admit(slot.found());
  }

  /// As in DPC++, the selector numbers only what the allow list leaves.
  void admit(const probe_result &found) {
    std::size_t count = 0;
    for (const auto &platform : found.platforms) {
      for (const auto &dev : platform->devices)
        if (backends.list.allows(*platform, *dev))
          select(*dev, *platform, count++);
      if (!platform->visible_devices.empty())
        platforms.push_back(platform.get());
    }
  }

  void select(device_impl &dev, platform_impl &platform, std::size_t number) {
    const device_filter &filter = backends.filter;
    dev.number = number;
    if (filter.splits(platform.id, number))
      warn(filter.quoted(), " names sub-devices of '", dev.properties.name,
           "', which has none");
    if (filter.allows(platform.id, dev.properties.type, number))
      admit(dev, platform);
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

  backend_table &backends = immortal<backend_table>();
  usm::alloc shared_backing = read_shared_usm_backing();
  std::vector<platform_impl *> platforms;
  std::vector<device_impl *> devices;
};

} // namespace

const std::vector<platform_impl *> &visible_platforms() {
  return immortal<inventory>().platforms;
}

const std::vector<device_impl *> &visible_devices() {
  return immortal<inventory>().devices;
}

usm::alloc shared_usm_backing() { return immortal<inventory>().shared_backing; }

std::vector<std::string> explain_missing_devices() {
  std::vector<std::string> lines;
  for (backend id : listing::backends())
    for (const std::string &reason : listing::why_devices_are_missing(id))
      lines.push_back(concat(backend_label(id), ": ", reason));
  return lines;
}

std::vector<backend> listing::backends() {
  std::vector<backend> ids;
  for (const backend_slot &slot : immortal<backend_table>().slots)
    ids.push_back(slot.id);
  return ids;
}

std::vector<std::string> listing::filters() {
  const auto &table = immortal<backend_table>();
  std::vector<std::string> set = {table.list.quoted(), table.filter.quoted()};
  set.erase(std::remove(set.begin(), set.end(), ""), set.end());
  return set;
}

void listing::open_driver(backend id) {
  if (auto &table = immortal<backend_table>(); !table.excluder_of(id))
    table.slot_of(id).found();
}

void listing::set_aside(backend id, const std::string &reason) {
  immortal<backend_table>().slot_of(id).set_aside(reason);
}

std::size_t listing::number_of(const device &dev) {
  return impl_access::get(dev)->number;
}

std::vector<std::string> listing::why_devices_are_missing(backend id) {
  const auto &all = immortal<inventory>();
  const std::string *excluder = all.backends.excluder_of(id);
  // If nothing is left, the user needs to see what there is to choose from.
  if (excluder && !all.devices.empty())
    return {concat(*excluder, " leaves this back end out")};

  backend_slot &slot = all.backends.slot_of(id);
  std::vector<std::string> reasons = slot.found().problems;
  for (std::string &denial : os::explain_denied_access(slot.device_files))
    reasons.push_back(std::move(denial));
  std::map<std::string, std::vector<std::string>> hidden_by;
  for (const auto &platform : slot.found().platforms)
    for (const auto &dev : platform->devices)
      if (!dev->platform)
        hidden_by[all.backends.list.allows(*platform, *dev)
                      ? all.backends.filter.quoted()
                      : all.backends.list.quoted()]
            .push_back(concat("'", dev->properties.name, "'"));
  for (const auto &[variable, names] : hidden_by)
    reasons.push_back(concat(variable, " hides ", join(names, ", ")));
  return reasons;
}

} // namespace sycl::detail
