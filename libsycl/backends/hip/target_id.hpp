// A target ID is a processor and the modes of its features, as in
// "gfx90a:sramecc+:xnack-". Code that omits a feature runs in either mode.

#ifndef LIBSYCL_BACKENDS_HIP_TARGET_ID_HPP
#define LIBSYCL_BACKENDS_HIP_TARGET_ID_HPP

#include "scythe/Target/DeviceTable.h"

#include <string_view>

namespace sycl::detail::hip {

/// Null if the device table has no such AMD processor.
const scythe::Device *find_processor(std::string_view target_id);

/// 0 if \p device cannot run code built for \p code, and higher for a closer
/// fit. No two target IDs that fit a device have the same rank.
unsigned rank_target_id(std::string_view code, std::string_view device);

} // namespace sycl::detail::hip

#endif
