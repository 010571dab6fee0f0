// Declares the accessors, and what they ask of libsycl.

#ifndef SYCL_DETAIL_ACCESSOR_FWD_HPP
#define SYCL_DETAIL_ACCESSOR_FWD_HPP

#include <sycl/access.hpp>
#include <sycl/detail/export.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace sycl {

class handler;

namespace detail {

class buffer_base;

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

/// An accessor, as libsycl knows it.
struct accessor_reference {
  /// In the low byte, property bits and the flag below. The rest tells
  /// accessors apart, and a placeholder's high half names its buffer.
  std::uint64_t identity;
  /// Of the buffer or sub-buffer. In a placeholder for a device, a stand-in
  /// that libsycl replaces in each kernel's copy of the accessor.
  void *start;
};

inline constexpr std::uint64_t placeholder_flag = 1 << 7;

/// Adds a requirement to the command group or, without one, makes a
/// placeholder. \p on_host says where the accessor will be used.
SCYTHE_EXPORT accessor_reference bind_accessor(handler *cgh,
                                               const buffer_base &source,
                                               const access_request &request,
                                               bool on_host);
SCYTHE_EXPORT std::uint64_t new_accessor_identity() noexcept;

/// Shows the library's other classes what users do not see of an accessor.
struct accessor_internals {
  template <class Accessor>
  static accessor_reference reference(const Accessor &view) noexcept {
    return {view.identity_,
            const_cast<void *>(static_cast<const void *>(view.buffer_start()))};
  }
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
