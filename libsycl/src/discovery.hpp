// Finds the platforms and devices. The first call reads the environment, and
// throws if a variable is malformed. A driver takes far longer to open than a
// small program to run, so each is opened only when its devices are asked for.

#ifndef LIBSYCL_SRC_DISCOVERY_HPP
#define LIBSYCL_SRC_DISCOVERY_HPP

#include "src/backend.hpp"

#include <string>
#include <vector>

namespace sycl::detail {

/// What is known of a back end while its driver is closed.
struct backend_outline {
  backend id;
  /// Those that it may have and the filters may let through.
  std::vector<info::device_type> device_types;
  std::vector<format::ImageKind> image_kinds;
};

/// In the order of their devices.
const std::vector<backend_outline> &backend_outlines();

const std::vector<platform_impl *> &visible_platforms(backend id);
const std::vector<device_impl *> &visible_devices(backend id);
std::vector<device_impl *> visible_devices(info::device_type type);
bool has_visible_device();
/// For advice only, as it opens no driver for which the machine seems to have
/// no GPU. Null if there is none.
const device_impl *first_evident_gpu();

/// From now on, opening one driver opens all. A program with a bundle before
/// version 4 may count on that, for a destructor that needs one of the others.
void open_drivers_together();

/// A line for each driver or device that is left out: "BACKEND: reason". It is
/// exported for a sycl-ls that is older than listing.hpp.
SCYTHE_EXPORT std::vector<std::string> explain_missing_devices();

} // namespace sycl::detail

#endif
