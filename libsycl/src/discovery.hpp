// Finds the platforms and devices. The first call reads the environment, and
// throws if a variable is malformed.

#ifndef LIBSYCL_SRC_DISCOVERY_HPP
#define LIBSYCL_SRC_DISCOVERY_HPP

#include "src/backend.hpp"

#include <string>
#include <vector>

namespace sycl::detail {

const std::vector<platform_impl *> &visible_platforms();
const std::vector<device_impl *> &visible_devices();

/// The kind of memory behind shared USM, by SCYTHE_SHARED_USM.
usm::alloc shared_usm_backing();

/// A line for each driver or device that is left out: "BACKEND: reason". It is
/// exported for a sycl-ls that is older than listing.hpp.
SCYTHE_EXPORT std::vector<std::string> explain_missing_devices();

} // namespace sycl::detail

#endif
