// Keeps a driver from being called where its threads cannot serve: in a forked
// process, which has none of them, and in Windows' loader. That destroys a
// DLL's globals under a lock that they may need, and at exit after it has
// killed them.

#ifndef LIBSYCL_SRC_DRIVER_GUARD_HPP
#define LIBSYCL_SRC_DRIVER_GUARD_HPP

#include "src/backend.hpp"

namespace sycl::detail {

/// Puts a stand-in before each device of one driver.
/// - If a process that this one was forked from has used the driver, nothing is
///   released, and all else throws. An OpenCL driver for CPUs is spared that if
///   it had no work in flight.
/// - Under the loader's lock, objects and memory are released later. Once the
///   process is ending they never are, a wait returns at once, and all else
///   throws.
void guard_driver(probe_result &found);

} // namespace sycl::detail

#endif
