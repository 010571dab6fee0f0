// What a sycl::context refers to. Each device has one native context, which all
// SYCL contexts share.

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

  std::vector<device_impl *> devices;
  async_handler on_error;
};

/// Shared by queues that are given none, so that they share USM allocations.
std::shared_ptr<context_impl> default_context(const platform_impl &platform);

} // namespace sycl::detail

#endif
