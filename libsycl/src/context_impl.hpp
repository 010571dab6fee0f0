// What a sycl::context refers to. Each device has one native context, which all
// SYCL contexts share unless the user brings another.

#ifndef LIBSYCL_SRC_CONTEXT_IMPL_HPP
#define LIBSYCL_SRC_CONTEXT_IMPL_HPP

#include "src/backend.hpp"

#include <sycl/exception.hpp>

#include <memory>
#include <vector>

namespace sycl::detail {

struct context_impl {
  bool holds(const device_impl *dev) const;
  /// Throws errc::invalid unless the context has the device.
  void require_member(const device_impl &dev) const;
  /// What runs the commands for a device of the context, and the reverse.
  device_impl &runner_of(device_impl &dev) const;
  device_impl &device_run_by(device_impl &runner) const;

  std::vector<device_impl *> devices;
  async_handler on_error;
  /// Set by make_context: each device again, in the user's native context.
  std::vector<device_impl *> runners = {};
};

/// Shared by queues that are given none, so that they share USM allocations.
std::shared_ptr<context_impl> default_context(const platform_impl &platform);

} // namespace sycl::detail

#endif
