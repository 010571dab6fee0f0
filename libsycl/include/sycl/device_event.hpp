// What async_work_group_copy returns.

#ifndef SYCL_DEVICE_EVENT_HPP
#define SYCL_DEVICE_EVENT_HPP

#include <sycl/detail/factory.hpp>
#include <sycl/detail/primitives.hpp>

namespace sycl {

class device_event {
public:
  /// Each work-item has copied its share already, and waits for the others.
  void wait() const noexcept { __scythe_group_barrier(); }

private:
  friend detail::factory;
  explicit device_event(detail::factory) noexcept {}
};

} // namespace sycl

#endif
