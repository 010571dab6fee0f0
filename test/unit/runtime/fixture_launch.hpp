// Launches the kernels of any bundle with no SYCL compiler. Include it before
// any SYCL header.

#ifndef SCYTHE_TEST_RUNTIME_FIXTURE_LAUNCH_HPP
#define SCYTHE_TEST_RUNTIME_FIXTURE_LAUNCH_HPP

#include "scythe/Format/ImageFormat.h"

#include <sycl/detail/kernel_launch.hpp>

extern "C" void __scythe_register_module(scythe::format::ModuleRecord *);
extern "C" void __scythe_unregister_module(scythe::format::ModuleRecord *);

namespace sycl::detail {
/// Lets single_task() take a ready-made launch of any kind.
template <class Name, class Sink>
void launch_single_task(Sink &&sink, const kernel_launch &launch) {
  sink(launch);
}
} // namespace sycl::detail

#endif
