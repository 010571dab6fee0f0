// sycl_ext_oneapi_queue_priority and sycl_ext_oneapi_discard_queue_events.

#ifndef SYCL_EXT_ONEAPI_QUEUE_PROPERTIES_HPP
#define SYCL_EXT_ONEAPI_QUEUE_PROPERTIES_HPP

#include <sycl/properties.hpp>

#define SYCL_EXT_ONEAPI_QUEUE_PRIORITY 1
#define SYCL_EXT_ONEAPI_DISCARD_QUEUE_EVENTS 1

namespace sycl::ext::oneapi::property::queue {

struct priority_normal : sycl::detail::flag_property<8, sycl::queue> {};
struct priority_low : sycl::detail::flag_property<9, sycl::queue> {};
struct priority_high : sycl::detail::flag_property<10, sycl::queue> {};

/// An event that is not kept costs nothing in any queue.
struct discard_events : sycl::detail::flag_property<11, sycl::queue> {};

} // namespace sycl::ext::oneapi::property::queue

#endif
