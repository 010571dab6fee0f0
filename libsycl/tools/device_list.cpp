// The short and the verbose list. Test suites parse both, so they keep the
// format of DPC++'s.

#include "tools/sycl_ls.hpp"

#include "scythe/Target/DeviceTable.h"
#include "src/listing.hpp"
#include "src/support.hpp"

#include <sycl/device_selector.hpp>
#include <sycl/ext/intel/device_info.hpp>
#include <sycl/ext/oneapi/experimental/device_architecture.hpp>
#include <sycl/platform.hpp>

#include <iomanip>
#include <iostream>
#include <sstream>
#include <utility>

namespace sycl_ls {
namespace {

namespace listing = sycl::detail::listing;
namespace info = sycl::info;
namespace intel_info = sycl::ext::intel::info::device;
using sycl::detail::backend_label;
using sycl::detail::concat;

std::string_view architecture_name(const sycl::device &dev) {
  namespace extension = sycl::ext::oneapi::experimental;
  auto arch = dev.get_info<extension::info::device::architecture>();
  if (arch == extension::architecture::x86_64)
    return "x86_64";
  // The low half is 0 if only the vendor is known.
  if (static_cast<std::uint32_t>(arch) != 0)
    for (const scythe::Device &record : scythe::DeviceTable)
      if (record.Architecture == static_cast<std::uint64_t>(arch))
        return record.Name;
  return "unknown";
}

std::string uuid_of(const sycl::device &dev) {
  std::ostringstream text;
  int position = 0;
  for (unsigned byte : dev.get_info<intel_info::uuid>()) {
    bool starts_group = position >= 4 && position <= 10 && position % 2 == 0;
    text << (starts_group ? "-" : "") << std::hex << std::setfill('0')
         << std::setw(2) << byte;
    ++position;
  }
  return text.str();
}

std::string summary(const sycl::device &dev) {
  return dev.get_platform().get_info<info::platform::name>() + ", " +
         dev.get_info<info::device::name>() + " " +
         dev.get_info<info::device::version>() + " [" +
         dev.get_info<info::device::driver_version>() + "]";
}

std::ostream &field(int indent, int width, const char *label) {
  return std::cout << std::string(indent, ' ') << std::left << std::setw(width)
                   << label << ':';
}

void describe_device(const sycl::device &dev) {
  auto line = [](const char *label, const auto &value) {
    field(8, 18, label) << ' ' << value << '\n';
  };
  std::cout << "        Device [#" << listing::number_of(dev) << "]:\n";
  line("Type", type_label(dev));
  line("Version", dev.get_info<info::device::version>());
  line("Name", dev.get_info<info::device::name>());
  line("Vendor", dev.get_info<info::device::vendor>());
  line("Driver", dev.get_info<info::device::driver_version>());
  if (dev.has(sycl::aspect::ext_intel_device_info_uuid))
    line("UUID", uuid_of(dev));
  line("DeviceID", dev.has(sycl::aspect::ext_intel_device_id)
                       ? concat(dev.get_info<intel_info::device_id>())
                       : "UNKNOWN");
  // No device can be partitioned.
  line("Num SubDevices", 0);
  line("Num SubSubDevices", 0);
  field(8, 18, "Aspects");
  for (sycl::aspect each : dev.get_info<info::device::aspects>())
    std::cout << ' ' << scythe::AspectNames[static_cast<unsigned>(each)];
  std::cout << "\n        info::device::sub_group_sizes:";
  for (std::size_t size : dev.get_info<info::device::sub_group_sizes>())
    std::cout << ' ' << size;
  std::cout << "\n        Architecture: " << architecture_name(dev) << '\n';
}

void describe_platforms() {
  auto line = [](const char *label, const auto &value) {
    field(4, 9, label) << ' ' << value << '\n';
  };
  std::vector<sycl::platform> platforms = sycl::platform::get_platforms();
  std::cout << "\nPlatforms: " << platforms.size() << '\n';
  int number = 0;
  for (const sycl::platform &each : platforms) {
    std::cout << "Platform [#" << ++number << "]:\n";
    line("Version", each.get_info<info::platform::version>());
    line("Name", each.get_info<info::platform::name>());
    line("Vendor", each.get_info<info::platform::vendor>());
    line("Devices", each.get_devices().size());
    for (const sycl::device &dev : each.get_devices())
      describe_device(dev);
  }
}

void show_choice(const char *label, int (*selector)(const sycl::device &)) {
  field(0, 24, label) << ' ';
  try {
    sycl::device chosen(selector);
    std::cout << type_label(chosen) << ", " << summary(chosen) << '\n';
  } catch (const sycl::exception &error) {
    std::string_view message = error.what();
    std::cout << message.substr(0, message.find('\n')) << '\n';
  }
}

template <sycl::info::device_type Type>
int custom_selector(const sycl::device &dev) {
  return dev.get_info<info::device::device_type>() == Type ? 1 : -1;
}

void list_missing(std::ostream &out) {
  const char *heading = "\nNot listed:\n";
  for (sycl::backend id : listing::backends())
    for (const std::string &reason : listing::why_devices_are_missing(id))
      out << std::exchange(heading, "") << "    " << backend_label(id) << ": "
          << reason << '\n';
}

} // namespace

const char *type_label(const sycl::device &dev) {
  return dev.is_gpu() ? "gpu" : dev.is_cpu() ? "cpu" : "fpga";
}

std::string numbered_label(const sycl::device &dev) {
  return concat("[", backend_label(dev.get_backend()), ":",
                listing::number_of(dev), "]");
}

void list_devices() {
  const std::vector<std::string> filters = listing::filters();
  const std::vector<sycl::device> devices = sycl::device::get_devices();
  for (const sycl::device &dev : devices)
    std::cout << '[' << backend_label(dev.get_backend()) << ':'
              << type_label(dev) << ']'
              << (filters.empty() ? numbered_label(dev) : "") << ' '
              << summary(dev) << '\n';
  if (devices.empty()) {
    std::cout << "No platforms found.\n";
    list_missing(std::cerr);
  }
  for (const std::string &filter : filters)
    std::cerr << "sycl-ls: note: filtered by " << filter
              << "; --ignore-device-selectors lists all devices\n";
}

void describe_devices() {
  using type = info::device_type;
  describe_platforms();
  show_choice("default_selector()", sycl::default_selector_v);
  show_choice("accelerator_selector()", sycl::accelerator_selector_v);
  show_choice("cpu_selector()", sycl::cpu_selector_v);
  show_choice("gpu_selector()", sycl::gpu_selector_v);
  show_choice("custom_selector(gpu)", custom_selector<type::gpu>);
  show_choice("custom_selector(cpu)", custom_selector<type::cpu>);
  show_choice("custom_selector(acc)", custom_selector<type::accelerator>);

  if (!sycl::device::get_devices().empty())
    list_missing(std::cout);
}

} // namespace sycl_ls
