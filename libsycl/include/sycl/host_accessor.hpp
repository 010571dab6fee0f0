// The host's access to a buffer. Conflicting commands wait while one lives.

#ifndef SYCL_HOST_ACCESSOR_HPP
#define SYCL_HOST_ACCESSOR_HPP

#include <sycl/access.hpp>
#include <sycl/buffer.hpp>
#include <sycl/detail/accessor_fwd.hpp>
#include <sycl/detail/buffer_view.hpp>
#include <sycl/detail/export.hpp>
#include <sycl/property_list.hpp>

#include <memory>
#include <type_traits>

namespace sycl {
namespace detail {

/// Waits for earlier commands and gives the start of the buffer on the host.
/// The access lasts until the last copy of the result is destroyed.
SCYTHE_EXPORT std::shared_ptr<void>
access_on_host(const buffer_base &source, const access_request &request);

} // namespace detail

template <class T, int Dimensions, access_mode Mode>
class host_accessor
    : public detail::buffer_view<host_accessor<T, Dimensions, Mode>,
                                 detail::accessed_t<T, Mode>, Dimensions> {
  static_assert(!std::is_const_v<T> || Mode == access_mode::read,
                "a host_accessor to const elements must be read-only");

  using element = detail::accessed_t<T, Mode>;
  using base = detail::buffer_view<host_accessor, element, Dimensions>;
  using tag = mode_tag_t<Mode>;
  static constexpr int rank = detail::stored_dimensions<Dimensions>;

public:
  using base::operator=;

  host_accessor() = default;

  template <class U, class Allocator>
  host_accessor(buffer<U, rank, Allocator> &source,
                const property_list &properties = {})
      : host_accessor(source, base::default_range(source.get_range()),
                      properties) {}
  template <class U, class Allocator>
  host_accessor(buffer<U, rank, Allocator> &source, tag,
                const property_list &properties = {})
      : host_accessor(source, properties) {}

  template <class U, class Allocator>
  host_accessor(buffer<U, rank, Allocator> &source, range<rank> covered,
                const property_list &properties = {})
      : host_accessor(source, covered, id<rank>(), properties) {}
  template <class U, class Allocator>
  host_accessor(buffer<U, rank, Allocator> &source, range<rank> covered, tag,
                const property_list &properties = {})
      : host_accessor(source, covered, properties) {}

  template <class U, class Allocator>
  host_accessor(buffer<U, rank, Allocator> &source, range<rank> covered,
                id<rank> offset, const property_list &properties = {})
      : base(source.get_range(), covered, offset, properties),
        access_(detail::access_on_host(source, this->request(Mode))) {
    static_assert(std::is_same_v<U, element> ||
                      std::is_same_v<const U, element>,
                  "the host_accessor's element type must be the buffer's");
    this->bind(access_.get());
  }
  template <class U, class Allocator>
  host_accessor(buffer<U, rank, Allocator> &source, range<rank> covered,
                id<rank> offset, tag, const property_list &properties = {})
      : host_accessor(source, covered, offset, properties) {}

  template <class U, access_mode From,
            detail::if_narrows_access<U, From, T, Mode> = 0>
  host_accessor(const host_accessor<U, Dimensions, From> &other)
      : base(other), access_(other.access_) {}

  /// The start of the buffer, whatever the accessor's offset.
  element *get_pointer() const noexcept { return this->buffer_start(); }

private:
  template <class, int, access_mode>
  friend class host_accessor;

  std::shared_ptr<void> access_;
};

template <class T, int Dimensions, class Allocator, class... Args>
host_accessor(buffer<T, Dimensions, Allocator> &, Args...)
    -> host_accessor<T, Dimensions, detail::deduced_mode<T, Args...>>;

} // namespace sycl

template <class T, int Dimensions, sycl::access_mode Mode>
// NOLINTNEXTLINE(bugprone-std-namespace-modification)
struct std::hash<sycl::host_accessor<T, Dimensions, Mode>>
    : sycl::detail::accessor_hash {};

#endif
