// The host's access to a buffer. Conflicting commands wait while one lives.

#ifndef SYCL_HOST_ACCESSOR_HPP
#define SYCL_HOST_ACCESSOR_HPP

#include <sycl/access.hpp>
#include <sycl/buffer.hpp>
#include <sycl/detail/accessor_fwd.hpp>
#include <sycl/detail/buffer_view.hpp>

namespace sycl {

/// With a handler, it serves that group's host task and holds nothing back.
template <class T, int Dimensions, access_mode Mode>
class host_accessor
    : public detail::buffer_view<host_accessor<T, Dimensions, Mode>, T,
                                 Dimensions, Mode, target::host_buffer> {
  static_assert(Mode != access_mode::atomic,
                "access_mode::atomic needs target::device or target::local");

  using base = typename host_accessor::buffer_view;

public:
  using base::base;
  using base::operator=;

  /// The start of the buffer, whatever the accessor's offset.
  detail::accessed_t<T, Mode> *get_pointer() const noexcept {
    return this->buffer_start();
  }
};

// Not a pack, which could not take braced lists.
template <class T, int Dimensions, class Allocator, class A = detail::untagged,
          class B = detail::untagged, class C = detail::untagged,
          class D = detail::untagged>
host_accessor(buffer<T, Dimensions, Allocator> &, const A & = {},
              const B & = {}, const C & = {}, const D & = {},
              const property_list & = {})
    -> host_accessor<T, Dimensions,
                     detail::deduced_access<T, A, B, C, D>::mode>;
template <class T, int Dimensions, access_mode Mode>
host_accessor(const accessor<T, Dimensions, Mode, target::host_buffer> &)
    -> host_accessor<T, Dimensions, Mode>;

} // namespace sycl

template <class T, int Dimensions, sycl::access_mode Mode>
// NOLINTNEXTLINE(bugprone-std-namespace-modification)
struct std::hash<sycl::host_accessor<T, Dimensions, Mode>>
    : sycl::detail::accessor_hash {};

#endif
