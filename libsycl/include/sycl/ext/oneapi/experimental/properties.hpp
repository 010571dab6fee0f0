// The list of compile-time properties that a launch takes.

#ifndef SYCL_EXT_ONEAPI_EXPERIMENTAL_PROPERTIES_HPP
#define SYCL_EXT_ONEAPI_EXPERIMENTAL_PROPERTIES_HPP

namespace sycl::ext::oneapi::experimental {

struct properties {};
using empty_properties_t = properties;

} // namespace sycl::ext::oneapi::experimental

#endif
