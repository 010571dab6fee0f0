// Keeps drivers out of Windows' loader. It destroys a DLL's globals under a
// lock that a driver's threads may need, and at exit after it has killed them.

#ifndef LIBSYCL_SRC_LOADER_GUARD_HPP
#define LIBSYCL_SRC_LOADER_GUARD_HPP

#include "src/backend.hpp"

#include <memory>

namespace sycl::detail {

/// The same device, but under the loader's lock its objects and memory are
/// released later. Once the process is ending they never are, a wait returns at
/// once, and all else throws.
std::unique_ptr<device_impl>
guard_from_loader(std::unique_ptr<device_impl> dev);

} // namespace sycl::detail

#endif
