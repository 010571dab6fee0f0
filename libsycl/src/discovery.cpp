#include "src/discovery.hpp"

#include "src/allow_list.hpp"
#include "src/device_filter.hpp"
#include "src/driver_guard.hpp"
#include "src/immortal.hpp"
#include "src/listing.hpp"
#include "src/options.hpp"
#include "src/os.hpp"
#include "src/support.hpp"

#include <algorithm>
#include <atomic>
#include <deque>
#include <exception>
#include <map>
#include <mutex>

namespace sycl::detail {
namespace {

using format::ImageKind;
using info::device_type;

struct backend_record {
  backend_outline outline;
  probe_result (*probe)();
  /// Patterns for the files that its drivers open on Linux.
  std::vector<const char *> device_files;
  /// Otherwise the driver is common on machines without its devices.
  bool is_installed_with_gpu = false;
};

std::vector<backend_record> backend_records() {
  return {{{backend::ext_oneapi_cuda,
            {device_type::gpu},
            {ImageKind::Cubin, ImageKind::PTX}},
           probe_cuda,
           {"/dev/nvidiactl", "/dev/nvidia[0-9]*", "/dev/nvidia-uvm"},
           /*is_installed_with_gpu=*/true},
          {{backend::ext_oneapi_hip,
            {device_type::gpu},
            {ImageKind::HSACodeObject}},
           probe_hip,
           {"/dev/kfd", "/dev/dri/renderD*"}},
          {{backend::opencl,
            {device_type::gpu, device_type::cpu, device_type::accelerator},
            {ImageKind::SPIRV}},
           probe_opencl,
           {"/dev/dri/renderD*"}},
          {{backend::ext_oneapi_native_cpu,
            {device_type::cpu},
            {ImageKind::NativeCPU}},
           probe_native_cpu,
           {}}};
}

class backend_slot {
public:
  explicit backend_slot(backend_record facts)
      : id(facts.outline.id), record(std::move(facts)) {}

  /// Opens the driver. One that is broken gives a problem and no device.
  const probe_result &found() {
    std::call_once(probed_, [&] {
      try {
        if (os::process_is_ending() && id != backend::ext_oneapi_native_cpu)
          fail(errc::runtime, driver_has_shut_down);
        found_ = record.probe();
      } catch (const invalid_option &) {
        bad_option_ = std::current_exception();
      } catch (const std::exception &error) {
        found_.problems.emplace_back(error.what());
      }
      guard_driver(found_);
    });
    return found_;
  }

  /// Or another back end's device would stand in, unnoticed.
  void throw_if_option_is_bad() const {
    if (bad_option_)
      std::rethrow_exception(bad_option_);
  }

  void set_aside(const std::string &reason) {
    std::call_once(probed_, [&] { found_.problems.push_back(reason); });
  }

  const backend id;
  const backend_record record;

  /// What the filters let through, once `is_admitted` is set.
  std::vector<platform_impl *> platforms;
  std::vector<device_impl *> devices;
  std::once_flag admission;
  std::atomic<bool> is_admitted = false;

private:
  std::once_flag probed_;
  probe_result found_;
  std::exception_ptr bad_option_;
};

/// What is known before any driver is opened.
struct backend_table {
  backend_table() {
    for (backend_record &record : backend_records())
      slots.emplace_back(std::move(record));
  }

  /// The variable that rules out all of a back end, or null. Its driver then
  /// stays closed: it may be the one that crashes.
  const std::string *excluder_of(backend id) const {
    return !list.may_allow(id)     ? &list.quoted()
           : !filter.may_allow(id) ? &filter.quoted()
                                   : nullptr;
  }

  backend_slot &slot_of(backend id) {
    return *std::find_if(slots.begin(), slots.end(),
                         [&](backend_slot &slot) { return slot.id == id; });
  }

  const settings &variables = immortal<settings>();
  const allow_list list{variables};
  const device_filter filter{variables};
  std::deque<backend_slot> slots;
};

std::atomic<bool> drivers_open_together = false;

struct inventory {
  inventory() {
    for (const backend_slot &slot : backends.slots) {
      auto &types = outlines.emplace_back(slot.record.outline).device_types;
      auto is_hidden = [&](device_type type) {
        return backends.excluder_of(slot.id) ||
               !backends.filter.may_allow(slot.id, type);
      };
      erase_where(types, is_hidden);
    }
  }

  backend_slot &admitted(backend id) {
    for (backend_slot &slot : backends.slots)
      if (slot.id == id || drivers_open_together)
        std::call_once(slot.admission, [&] {
          if (!backends.excluder_of(slot.id))
            admit(slot);
          slot.is_admitted = true;
        });
    backend_slot &wanted = backends.slot_of(id);
    wanted.throw_if_option_is_bad();
    return wanted;
  }

  /// As in DPC++, the selector numbers only what the allow list leaves.
  void admit(backend_slot &slot) {
    std::size_t count = 0;
    for (const auto &platform : slot.found().platforms) {
      for (const auto &dev : platform->devices)
        if (backends.list.allows(*platform, *dev))
          select(*dev, *platform, count++);
      const std::vector<device_impl *> &visible = platform->visible_devices;
      if (!visible.empty())
        slot.platforms.push_back(platform.get());
      slot.devices.insert(slot.devices.end(), visible.begin(), visible.end());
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
    platform.visible_devices.push_back(&dev);
  }

  backend_table &backends = immortal<backend_table>();
  const usm::alloc shared_backing = options().shared_backing;
  std::vector<backend_outline> outlines;
};

bool may_have(const backend_outline &outline, device_type wanted) {
  return std::any_of(outline.device_types.begin(), outline.device_types.end(),
                     [&](device_type type) { return covers(wanted, type); });
}

} // namespace

const std::vector<backend_outline> &backend_outlines() {
  return immortal<inventory>().outlines;
}

const std::vector<platform_impl *> &visible_platforms(backend id) {
  return immortal<inventory>().admitted(id).platforms;
}

const std::vector<device_impl *> &visible_devices(backend id) {
  return immortal<inventory>().admitted(id).devices;
}

std::vector<device_impl *> visible_devices(device_type type) {
  std::vector<device_impl *> found;
  for (const backend_outline &outline : backend_outlines())
    if (may_have(outline, type))
      for (device_impl *dev : visible_devices(outline.id))
        if (covers(type, dev->properties.type))
          found.push_back(dev);
  return found;
}

bool has_visible_device() {
  // The last is the cheapest to open.
  const std::vector<backend_outline> &outlines = backend_outlines();
  return std::any_of(outlines.rbegin(), outlines.rend(), [](const auto &each) {
    return !visible_devices(each.id).empty();
  });
}

const device_impl *first_evident_gpu() {
  for (const backend_outline &outline : backend_outlines()) {
    const backend_slot &slot = immortal<backend_table>().slot_of(outline.id);
    if (may_have(outline, device_type::gpu) &&
        (slot.is_admitted || slot.record.is_installed_with_gpu ||
         os::may_have_gpu(slot.record.device_files.front())))
      for (const device_impl *dev : visible_devices(outline.id))
        if (dev->properties.type == device_type::gpu)
          return dev;
  }
  return nullptr;
}

void open_drivers_together() { drivers_open_together = true; }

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
  auto &all = immortal<inventory>();
  const std::string *excluder = all.backends.excluder_of(id);
  // If nothing is left, the user needs to see what there is to choose from.
  if (excluder && has_visible_device())
    return {concat(*excluder, " leaves this back end out")};

  backend_slot &slot = all.admitted(id);
  std::vector<std::string> reasons = slot.found().problems;
  for (std::string &denial :
       os::explain_denied_access(slot.record.device_files))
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
