// Declares the accessors, and what they ask of libsycl.

#ifndef SYCL_DETAIL_ACCESSOR_FWD_HPP
#define SYCL_DETAIL_ACCESSOR_FWD_HPP

#include <sycl/access.hpp>

#include <cstddef>
#include <type_traits>

namespace sycl {
namespace detail {

template <class T>
inline constexpr access_mode default_mode =
    std::is_const_v<T> ? access_mode::read : access_mode::read_write;

/// Arrays are indexed by SYCL dimension.
struct access_request {
  bool writes;
  bool no_init;
  int dimensions;
  std::size_t buffer_range[3];
  std::size_t access_range[3];
  std::size_t access_offset[3];
};

} // namespace detail

template <class T, int Dimensions = 1,
          access_mode Mode = detail::default_mode<T>,
          target Target = target::device,
          access::placeholder = access::placeholder::false_t>
class accessor;

template <class T, int Dimensions = 1,
          access_mode Mode = detail::default_mode<T>>
class host_accessor;

template <class T, int Dimensions = 1>
class local_accessor;

} // namespace sycl

#endif
