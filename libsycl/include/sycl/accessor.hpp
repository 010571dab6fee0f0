// A command's access to a buffer. Kernels are copied as bytes, so an accessor
// holds only the device's pointer and sizes.

#ifndef SYCL_ACCESSOR_HPP
#define SYCL_ACCESSOR_HPP

#include <sycl/access.hpp>
#include <sycl/buffer.hpp>
#include <sycl/detail/accessor_fwd.hpp>
#include <sycl/detail/buffer_view.hpp>
#include <sycl/handler.hpp>
#include <sycl/local_accessor.hpp>
#include <sycl/multi_ptr.hpp>

#include <type_traits>

namespace sycl {

/// local_accessor.hpp has the specialisation for target::local.
template <class T, int Dimensions, access_mode Mode, target Target,
          access::placeholder IsPlaceholder>
class accessor : public detail::buffer_view<
                     accessor<T, Dimensions, Mode, Target, IsPlaceholder>, T,
                     Dimensions, Mode, Target> {
  static_assert(Target < target::image, "no device supports images");
  static_assert(Target != target::constant_buffer || Mode == access_mode::read,
                "an accessor with target::constant_buffer must be read-only");
  static_assert(Mode != access_mode::atomic || Target == target::device,
                "access_mode::atomic needs target::device or target::local");

  using base = typename accessor::buffer_view;
  using element = detail::accessed_t<T, Mode>;
  static constexpr access::address_space space =
      Target == target::constant_buffer ? access::address_space::constant_space
                                        : access::address_space::global_space;

public:
  template <access::decorated Decorated>
  using accessor_ptr = multi_ptr<element, space, Decorated>;

  using base::base;
  using base::operator=;

  /// Both give the start of the buffer, whatever the accessor's offset.
  template <access::decorated Decorated>
  accessor_ptr<Decorated> get_multi_ptr() const noexcept {
    return accessor_ptr<Decorated>(this->buffer_start());
  }
  auto get_pointer() const noexcept {
    if constexpr (Target == target::device)
      return global_ptr<element>(this->buffer_start());
    else if constexpr (Target == target::constant_buffer)
      return constant_ptr<T>(const_cast<T *>(this->buffer_start()));
    else
      return this->buffer_start();
  }
};

// Not a pack, which could not take braced lists.
template <class T, int Dimensions, class Allocator, class A = detail::untagged,
          class B = detail::untagged, class C = detail::untagged,
          class D = detail::untagged>
accessor(buffer<T, Dimensions, Allocator> &, const A & = {}, const B & = {},
         const C & = {}, const D & = {}, const property_list & = {})
    -> accessor<T, Dimensions, detail::deduced_access<T, A, B, C, D>::mode,
                detail::deduced_access<T, A, B, C, D>::place>;

} // namespace sycl

template <class T, int Dimensions, sycl::access_mode Mode, sycl::target Target,
          sycl::access::placeholder IsPlaceholder>
// NOLINTNEXTLINE(bugprone-std-namespace-modification)
struct std::hash<sycl::accessor<T, Dimensions, Mode, Target, IsPlaceholder>>
    : std::conditional_t<Target == sycl::target::local,
                         sycl::detail::local_accessor_hash,
                         sycl::detail::accessor_hash> {};

#endif
