// Drivers have global destructors, which run before those of the user's earlier
// globals, and in some cases while the driver's threads are still at work.

#ifndef LIBSYCL_BACKENDS_OPENCL_OPENCL_EXIT_HPP
#define LIBSYCL_BACKENDS_OPENCL_OPENCL_EXIT_HPP

#include "backends/opencl/opencl_api.hpp"

namespace sycl::detail::opencl {

/// Call when the driver may have made new globals. At exit, before those are
/// destroyed, the tracked queues finish and is_exiting() becomes true.
void guard_exit();
bool is_exiting();
/// Call when the drivers have been loaded. At exit, before the globals that
/// they made then are destroyed, has_shut_down() becomes true.
void guard_shutdown();
bool has_shut_down();
void track_queue(handle queue);
void untrack_queue(handle queue);

} // namespace sycl::detail::opencl

#endif
