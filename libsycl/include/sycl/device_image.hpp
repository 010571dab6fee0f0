// The unit that a kernel bundle holds, which here is one kernel.

#ifndef SYCL_DEVICE_IMAGE_HPP
#define SYCL_DEVICE_IMAGE_HPP

#include <sycl/kernel.hpp>

namespace sycl {

template <bundle_state State>
class device_image : public detail::handle<device_image<State>,
                                           const detail::kernel_identity *> {
public:
  bool has_kernel(const kernel_id &id) const noexcept {
    return detail::impl_access::get(id) == this->impl_;
  }
  bool has_kernel(const kernel_id &id, const device &dev) const noexcept {
    return has_kernel(id) && detail::can_run(dev, id);
  }

private:
  friend struct detail::impl_access;
  explicit device_image(const detail::kernel_identity *kernel) noexcept
      : device_image::handle(kernel) {}
};

} // namespace sycl

template <sycl::bundle_state State>
// NOLINTNEXTLINE(bugprone-std-namespace-modification)
struct std::hash<sycl::device_image<State>> : sycl::detail::handle_hash {};

#endif
