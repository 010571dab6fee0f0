// What sycl-ls needs beyond the SYCL API. It is exported for that tool alone,
// and is no part of the library's stable interface.

#ifndef LIBSYCL_SRC_LISTING_HPP
#define LIBSYCL_SRC_LISTING_HPP

#include "scythe/Format/ImageFormat.h"

#include <sycl/device.hpp>

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace sycl::detail::listing {

// These read the filters, and open no driver.

/// In the order of their devices.
SCYTHE_EXPORT std::vector<backend> backends();
/// Each one that is set, as "VARIABLE='value'".
SCYTHE_EXPORT std::vector<std::string> filters();
/// Keeps the driver closed, with a reason for why_devices_are_missing().
SCYTHE_EXPORT void set_aside(backend id, const std::string &reason);

/// Does the part of the first enumeration that concerns one back end.
SCYTHE_EXPORT void open_driver(backend id);
SCYTHE_EXPORT std::vector<std::string> why_devices_are_missing(backend id);
/// What ONEAPI_DEVICE_SELECTOR calls it.
SCYTHE_EXPORT std::size_t number_of(const device &dev);

struct forecast {
  std::string kernel;
  /// Of the image that would run. Empty if none would.
  std::string_view target;
  scythe::format::ImageKind kind;
  /// Completes "the kernel cannot run: ...".
  std::string obstacle;
};

/// For every kernel of the registered modules. It loads no image.
SCYTHE_EXPORT std::vector<forecast> forecast_kernels(const device &dev);

} // namespace sycl::detail::listing

#endif
