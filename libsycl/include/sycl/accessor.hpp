// A command's access to a buffer. Kernels are copied as bytes, so an accessor
// holds only the device's pointer and sizes.

#ifndef SYCL_ACCESSOR_HPP
#define SYCL_ACCESSOR_HPP

#include <sycl/access.hpp>
#include <sycl/buffer.hpp>
#include <sycl/detail/accessor_fwd.hpp>
#include <sycl/detail/buffer_view.hpp>
#include <sycl/handler.hpp>
#include <sycl/multi_ptr.hpp>
#include <sycl/property_list.hpp>

#include <type_traits>

namespace sycl {

template <class T, int Dimensions, access_mode Mode, target Target,
          access::placeholder IsPlaceholder>
class accessor : public detail::buffer_view<
                     accessor<T, Dimensions, Mode, Target, IsPlaceholder>,
                     detail::accessed_t<T, Mode>, Dimensions> {
  static_assert(Target == target::device,
                "accessor supports target::device only; use local_accessor or "
                "host_accessor for the other targets");
  static_assert(Mode != access_mode::atomic,
                "access_mode::atomic is not supported; use atomic_ref");
  static_assert(!std::is_const_v<T> || Mode == access_mode::read,
                "an accessor to const elements must be read-only");

  using element = detail::accessed_t<T, Mode>;
  using base = detail::buffer_view<accessor, element, Dimensions>;
  using tag = mode_tag_t<Mode>;
  static constexpr int rank = detail::stored_dimensions<Dimensions>;

public:
  template <access::decorated Decorated>
  using accessor_ptr = global_ptr<element, Decorated>;

  using base::operator=;

  accessor() = default;

  template <class U, class Allocator>
  accessor(buffer<U, rank, Allocator> &source, handler &cgh,
           const property_list &properties = {})
      : accessor(source, cgh, base::default_range(source.get_range()),
                 id<rank>(), properties) {}
  template <class U, class Allocator>
  accessor(buffer<U, rank, Allocator> &source, handler &cgh, tag,
           const property_list &properties = {})
      : accessor(source, cgh, properties) {}

  template <class U, class Allocator>
  accessor(buffer<U, rank, Allocator> &source, handler &cgh,
           range<rank> covered, const property_list &properties = {})
      : accessor(source, cgh, covered, id<rank>(), properties) {}
  template <class U, class Allocator>
  accessor(buffer<U, rank, Allocator> &source, handler &cgh,
           range<rank> covered, tag, const property_list &properties = {})
      : accessor(source, cgh, covered, properties) {}

  template <class U, class Allocator>
  accessor(buffer<U, rank, Allocator> &source, handler &cgh,
           range<rank> covered, id<rank> offset,
           const property_list &properties = {})
      : base(source.get_range(), covered, offset, properties) {
    static_assert(std::is_same_v<U, element> ||
                      std::is_same_v<const U, element>,
                  "the accessor's element type must be the buffer's");
    this->bind(cgh.require_buffer(source, this->request(Mode)));
  }
  template <class U, class Allocator>
  accessor(buffer<U, rank, Allocator> &source, handler &cgh,
           range<rank> covered, id<rank> offset, tag,
           const property_list &properties = {})
      : accessor(source, cgh, covered, offset, properties) {}

  template <class U, access_mode From,
            detail::if_narrows_access<U, From, T, Mode> = 0>
  accessor(const accessor<U, Dimensions, From, Target, IsPlaceholder> &other)
      : base(other) {}

  bool is_placeholder() const noexcept { return false; }

  /// Both give the start of the buffer, whatever the accessor's offset.
  template <access::decorated Decorated>
  accessor_ptr<Decorated> get_multi_ptr() const noexcept {
    return accessor_ptr<Decorated>(this->buffer_start());
  }
  global_ptr<element> get_pointer() const noexcept {
    return this->buffer_start();
  }
};

template <class T, int Dimensions, class Allocator, class... Args>
accessor(buffer<T, Dimensions, Allocator> &, handler &, Args...)
    -> accessor<T, Dimensions, detail::deduced_mode<T, Args...>>;

} // namespace sycl

template <class T, int Dimensions, sycl::access_mode Mode, sycl::target Target,
          sycl::access::placeholder IsPlaceholder>
// NOLINTNEXTLINE(bugprone-std-namespace-modification)
struct std::hash<sycl::accessor<T, Dimensions, Mode, Target, IsPlaceholder>>
    : sycl::detail::accessor_hash {};

#endif
