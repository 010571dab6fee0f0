// The states of a kernel bundle.

#ifndef SYCL_BUNDLE_STATE_HPP
#define SYCL_BUNDLE_STATE_HPP

namespace sycl {

enum class bundle_state : int { input, object, executable };

template <bundle_state State>
class kernel_bundle;

} // namespace sycl

#endif
