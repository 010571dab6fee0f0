// What accessor and host_accessor share: a block of a buffer's memory.

#ifndef SYCL_DETAIL_BUFFER_VIEW_HPP
#define SYCL_DETAIL_BUFFER_VIEW_HPP

#include <sycl/access.hpp>
#include <sycl/detail/accessor_fwd.hpp>
#include <sycl/detail/array_view.hpp>
#include <sycl/detail/memory_region.hpp>
#include <sycl/property_list.hpp>

#include <cstddef>
#include <functional>
#include <type_traits>

namespace sycl {

class handler;

namespace detail {

template <class T, access_mode Mode>
using accessed_t = std::conditional_t<Mode == access_mode::read, const T, T>;

/// The mode that the tag among a constructor's arguments names.
template <class T, class... Args>
inline constexpr access_mode deduced_mode =
    (std::is_same_v<Args, mode_tag_t<access_mode::read>> || ...)
        ? access_mode::read
    : (std::is_same_v<Args, mode_tag_t<access_mode::write>> || ...)
        ? access_mode::write
        : default_mode<T>;

/// The implicit conversions: they may add const and take away writing.
template <class From, access_mode FromMode, class To, access_mode ToMode>
using if_narrows_access = std::enable_if_t<
    std::is_same_v<const From, const To> && ToMode == access_mode::read &&
        (FromMode == access_mode::read || FromMode == access_mode::read_write),
    int>;

template <class Derived, class T, int Dimensions>
class buffer_view : public array_view<Derived, T, Dimensions>,
                    public property_owner {
  using base = array_view<Derived, T, Dimensions>;
  static constexpr int rank = stored_dimensions<Dimensions>;

public:
  using base::operator=;

  id<rank> get_offset() const noexcept { return offset_; }

  friend bool operator==(const Derived &a, const Derived &b) noexcept {
    return a.origin_ == b.origin_ && a.get_range() == b.get_range();
  }
  friend bool operator!=(const Derived &a, const Derived &b) noexcept {
    return !(a == b);
  }

private:
  template <class, class, int>
  friend class buffer_view;
  friend Derived;
  friend base;
  friend class sycl::handler;

  buffer_view() = default;

  buffer_view(range<rank> whole, range<rank> covered, id<rank> offset,
              const property_list &properties) noexcept
      : base(covered), property_owner(properties), array_(whole),
        offset_(offset) {}

  template <class OtherDerived, class U>
  explicit buffer_view(const buffer_view<OtherDerived, U, Dimensions> &other)
      : base(other.get_range()), property_owner(other), origin_(other.origin_),
        array_(other.array_), offset_(other.offset_) {}

  static range<rank> default_range(range<rank> whole) noexcept {
    if constexpr (Dimensions == 0)
      return 1;
    else
      return whole;
  }

  access_request request(access_mode mode) const noexcept {
    bool discards = has_property<property::no_init>() ||
                    mode == access_mode::discard_write ||
                    mode == access_mode::discard_read_write;
    access_request result{
        mode != access_mode::read, discards, rank, {}, {}, {}};
    for (int d = 0; d < rank; ++d) {
      result.buffer_range[d] = array_[d];
      result.access_range[d] = this->get_range()[d];
      result.access_offset[d] = offset_[d];
    }
    return result;
  }

  // The offset is added once, here, so that a subscript is one addition.
  void bind(void *buffer_start) noexcept {
    origin_ = static_cast<T *>(buffer_start) + linearize(offset_, array_);
  }
  T *buffer_start() const noexcept {
    return origin_ - linearize(offset_, array_);
  }

  T *origin() const noexcept { return origin_; }
  range<rank> array_range() const noexcept { return array_; }

  memory_region region() const noexcept {
    range<rank> covered = this->get_range();
    memory_region result{origin_, covered[rank - 1] * sizeof(T)};
    if constexpr (rank >= 2) {
      result.row_count = covered[rank - 2];
      result.row_pitch = array_[rank - 1] * sizeof(T);
    }
    if constexpr (rank == 3) {
      result.plane_count = covered[0];
      result.plane_pitch = array_[1] * result.row_pitch;
    }
    return result;
  }

  T *origin_ = nullptr;
  range<rank> array_;
  id<rank> offset_;
};

struct accessor_hash {
  template <class Accessor>
  std::size_t operator()(const Accessor &view) const noexcept {
    return std::hash<const void *>()(view.get_pointer()) ^ view.size();
  }
};

} // namespace detail
} // namespace sycl

#endif
