// Lists the SYCL devices, in the format of DPC++'s tool of the same name.

#include "src/discovery.hpp"

#include <sycl/device.hpp>
#include <sycl/exception.hpp>
#include <sycl/platform.hpp>

#include <cstdlib>
#include <iomanip>
#include <iostream>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace {

namespace info = sycl::info;

constexpr char selector_variable[] = "ONEAPI_DEVICE_SELECTOR";

constexpr char usage[] =
    R"(usage: sycl-ls [--verbose] [--ignore-device-selectors]

Lists the devices that SYCL programs can use. Each label in brackets is a value
for ONEAPI_DEVICE_SELECTOR.

  --verbose                  also show each device's properties, what the
                             standard selectors choose, and why devices are
                             missing
  --ignore-device-selectors  list the devices that ONEAPI_DEVICE_SELECTOR hides
                             too
  --help                     show this text
)";

const char *type_label(const sycl::device &dev) {
  return dev.is_gpu() ? "gpu" : dev.is_cpu() ? "cpu" : "fpga";
}

const char *aspect_name(sycl::aspect which) {
  switch (which) {
#define SCYTHE_ASPECT(name, value)                                             \
  case sycl::aspect::name:                                                     \
    return #name;
#include "scythe/Target/DeviceConfigFile.inc"
  }
  return "unknown";
}

std::string summary(const sycl::device &dev) {
  return dev.get_platform().get_info<info::platform::name>() + ", " +
         dev.get_info<info::device::name>() + " " +
         dev.get_info<info::device::version>() + " [" +
         dev.get_info<info::device::driver_version>() + "]";
}

/// Numbers are left out under a filter: they would not be the filter's.
void list_devices(bool numbered) {
  std::map<sycl::backend, int> counts;
  for (const sycl::device &dev : sycl::device::get_devices()) {
    const char *backend = sycl::detail::backend_label(dev.get_backend());
    std::cout << '[' << backend << ':' << type_label(dev) << ']';
    if (numbered)
      std::cout << '[' << backend << ':' << counts[dev.get_backend()]++ << ']';
    std::cout << ' ' << summary(dev) << '\n';
  }
  if (sycl::device::get_devices().empty())
    std::cout << "No devices found; sycl-ls --verbose says why.\n";
}

std::ostream &field(int indent, int width, const char *label) {
  return std::cout << std::string(indent, ' ') << std::left << std::setw(width)
                   << label << ':';
}

void describe_device(const sycl::device &dev, int number) {
  auto line = [](const char *label, const auto &value) {
    field(8, 18, label) << ' ' << value << '\n';
  };
  std::cout << "        Device [#" << number << "]:\n";
  line("Type", type_label(dev));
  line("Version", dev.get_info<info::device::version>());
  line("Name", dev.get_info<info::device::name>());
  line("Vendor", dev.get_info<info::device::vendor>());
  line("Driver", dev.get_info<info::device::driver_version>());
  field(8, 18, "Aspects");
  for (sycl::aspect each : dev.get_info<info::device::aspects>())
    std::cout << ' ' << aspect_name(each);
  std::cout << "\n        info::device::sub_group_sizes:";
  for (std::size_t size : dev.get_info<info::device::sub_group_sizes>())
    std::cout << ' ' << size;
  std::cout << '\n';
}

void describe_platforms() {
  auto line = [](const char *label, const auto &value) {
    field(4, 9, label) << ' ' << value << '\n';
  };
  std::vector<sycl::platform> platforms = sycl::platform::get_platforms();
  std::cout << "\nPlatforms: " << platforms.size() << '\n';
  std::map<sycl::backend, int> counts;
  int number = 0;
  for (const sycl::platform &each : platforms) {
    std::cout << "Platform [#" << ++number << "]:\n";
    line("Version", each.get_info<info::platform::version>());
    line("Name", each.get_info<info::platform::name>());
    line("Vendor", each.get_info<info::platform::vendor>());
    line("Devices", each.get_devices().size());
    for (const sycl::device &dev : each.get_devices())
      describe_device(dev, counts[each.get_backend()]++);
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

void explain() {
  describe_platforms();
  show_choice("default_selector()", sycl::default_selector_v);
  show_choice("accelerator_selector()", sycl::accelerator_selector_v);
  show_choice("cpu_selector()", sycl::cpu_selector_v);
  show_choice("gpu_selector()", sycl::gpu_selector_v);

  std::vector<std::string> reasons = sycl::detail::explain_missing_devices();
  if (!reasons.empty())
    std::cout << "\nNot listed:\n";
  for (const std::string &reason : reasons)
    std::cout << "    " << reason << '\n';
}

} // namespace

int main(int argc, char **argv) {
  bool verbose = false;
  for (std::string_view option : std::vector(argv + 1, argv + argc)) {
    if (option == "--verbose") {
      verbose = true;
    } else if (option == "--ignore-device-selectors") {
#ifdef _WIN32
      _putenv_s(selector_variable, "");
#else
      unsetenv(selector_variable);
#endif
    } else if (option == "--help" || option == "-h") {
      std::cout << usage;
      return EXIT_SUCCESS;
    } else {
      std::cerr << "sycl-ls: error: unknown option '" << option
                << "'; see sycl-ls --help\n";
      return EXIT_FAILURE;
    }
  }

  try {
    const char *filter = std::getenv(selector_variable);
    list_devices(/*numbered=*/filter == nullptr);
    if (filter)
      std::cerr << "sycl-ls: note: filtered by " << selector_variable << "='"
                << filter << "'; --ignore-device-selectors lists all devices\n";
    if (verbose)
      explain();
  } catch (const sycl::exception &error) {
    std::cerr << "sycl-ls: error: " << error.what() << '\n';
    return EXIT_FAILURE;
  }
  return EXIT_SUCCESS;
}
