// What handler and queue need to copy to and from a device_global.

#ifndef SYCL_DETAIL_DEVICE_GLOBAL_FWD_HPP
#define SYCL_DETAIL_DEVICE_GLOBAL_FWD_HPP

#include <cstddef>
#include <type_traits>

namespace sycl {
namespace ext::oneapi::experimental {

template <class T, class Properties>
class device_global;

} // namespace ext::oneapi::experimental

namespace detail {

using ext::oneapi::experimental::device_global;

template <class T>
using mutable_element_t = std::remove_const_t<std::remove_all_extents_t<T>>;

template <class T>
inline constexpr std::size_t element_count =
    sizeof(T) / sizeof(std::remove_all_extents_t<T>);

struct variable_part {
  /// Of the host's object.
  const void *address;
  std::size_t size;
  std::size_t alignment;
  /// The part is `count` elements, from the one at `start`.
  std::size_t element_size;
  std::size_t count;
  std::size_t start;
};

} // namespace detail
} // namespace sycl

#endif
