// sycl-ls --explain.

#include "tools/sycl_ls.hpp"

#include "src/listing.hpp"
#include "src/support.hpp"
#include "tools/program_file.hpp"

#include <sycl/device_selector.hpp>

#include <iostream>
#include <map>

extern "C" void __scythe_register_module(scythe::format::ModuleRecord *);

namespace sycl_ls {
namespace {

namespace listing = sycl::detail::listing;
using sycl::detail::concat;

/// Like a loaded program's, it lasts as long as the process.
struct stored_module {
  std::string bundle;
  scythe::format::ModuleRecord record = {};
};

/// As loading it would. Returns false if it has no device code.
bool register_program(const std::string &path) {
  std::vector<std::string> bundles = read_bundles(path);
  for (std::string &bundle : bundles) {
    auto *stored = new stored_module{std::move(bundle)};
    stored->record.Bundle =
        reinterpret_cast<const scythe::format::BundleHeader *>(
            stored->bundle.data());
    __scythe_register_module(&stored->record);
  }
  return !bundles.empty();
}

const char *format_name(scythe::format::ImageKind kind) {
  constexpr const char *names[] = {"PTX", "cubin", "code object", "SPIR-V",
                                   "native code"};
  return names[static_cast<unsigned>(kind)];
}

std::string name_some(const std::vector<std::string> &kernels) {
  std::string first = concat("'", kernels.front(), "'");
  return kernels.size() == 1
             ? concat("kernel ", first)
             : concat(kernels.size(), " kernels, such as ", first);
}

void explain_images(const sycl::device &dev) {
  std::map<std::string, std::size_t> images;
  std::map<std::string, std::vector<std::string>> obstacles;
  for (const listing::forecast &each : listing::forecast_kernels(dev)) {
    if (each.target.empty())
      obstacles[each.obstacle].push_back(each.kernel);
    else
      ++images[concat(format_name(each.kind), " for ", each.target)];
  }
  for (const auto &[image, count] : images)
    std::cout << "    runs " << count << (count == 1 ? " kernel" : " kernels")
              << " from the " << image << '\n';
  for (const auto &[obstacle, kernels] : obstacles)
    std::cout << "    cannot run " << name_some(kernels) << ": " << obstacle
              << '\n';
}

std::string title(const sycl::device &dev) {
  namespace info = sycl::info::device;
  return concat(numbered_label(dev), " ", dev.get_info<info::name>(), " ",
                dev.get_info<info::version>());
}

} // namespace

void explain(const std::vector<std::string> &programs) {
  bool has_code = false;
  for (const std::string &path : programs) {
    if (register_program(path))
      has_code = true;
    else
      std::cout << "'" << path << "' has no device code; if its kernels are in "
                << "shared libraries, name those too.\n";
  }

  const std::vector<sycl::device> devices = sycl::device::get_devices();
  for (sycl::backend id : listing::backends()) {
    std::cout << sycl::detail::backend_label(id) << ":\n";
    for (const sycl::device &dev : devices) {
      if (dev.get_backend() != id)
        continue;
      std::cout << "  " << title(dev) << '\n';
      explain_images(dev);
    }
    for (const std::string &reason : listing::why_devices_are_missing(id))
      std::cout << "  missing: " << reason << '\n';
  }

  // Wrapped, or the runtime would report a passed-over GPU once more.
  auto score = [](const sycl::device &dev) {
    return sycl::default_selector_v(dev);
  };
  if (has_code && !devices.empty())
    std::cout << "The default selector takes " << title(sycl::device(score))
              << '\n';
}

} // namespace sycl_ls
