// A driver shuts down before the destructors of globals that are older than it.
// Buffers among those have their data fetched while it still can be.

#ifndef LIBSYCL_SRC_EXIT_RESCUE_HPP
#define LIBSYCL_SRC_EXIT_RESCUE_HPP

namespace sycl::detail {

class buffer_impl;
struct device_impl;

/// Call once the device's driver has started, so that the rescue precedes its
/// shutdown.
void schedule_rescue(const device_impl &dev);

void enrol_for_rescue(buffer_impl &buffer);
void withdraw_from_rescue(buffer_impl &buffer);

} // namespace sycl::detail

#endif
