// printf, for kernels and the host alike.

#ifndef SYCL_EXT_ONEAPI_EXPERIMENTAL_PRINTF_HPP
#define SYCL_EXT_ONEAPI_EXPERIMENTAL_PRINTF_HPP

#include <cstdio>
#include <type_traits>

namespace sycl {
namespace detail {

/// half and bfloat16 print as a float does.
template <class T>
using printed_t = std::conditional_t<std::is_class_v<T>, float, T>;

} // namespace detail

namespace ext::oneapi::experimental {

#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wformat-nonliteral"
#pragma clang diagnostic ignored "-Wformat-security"

template <class... Args>
int printf(const char *format, Args... args) {
  return std::printf(format,
                     static_cast<sycl::detail::printed_t<Args>>(args)...);
}

#pragma clang diagnostic pop

} // namespace ext::oneapi::experimental
} // namespace sycl

#endif
