// What accessor and host_accessor share: a block of a buffer's memory.

#ifndef SYCL_DETAIL_BUFFER_VIEW_HPP
#define SYCL_DETAIL_BUFFER_VIEW_HPP

#include <sycl/access.hpp>
#include <sycl/buffer.hpp>
#include <sycl/detail/accessor_fwd.hpp>
#include <sycl/detail/array_view.hpp>
#include <sycl/detail/export.hpp>
#include <sycl/detail/memory_region.hpp>
#include <sycl/property_list.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <type_traits>

namespace sycl::detail {

/// Waits for earlier commands and gives the start of the buffer on the host.
/// The access lasts until the last copy of the result is destroyed.
SCYTHE_EXPORT std::shared_ptr<void>
access_on_host(const buffer_base &source, const access_request &request);

template <class T, access_mode Mode>
using accessed_t = std::conditional_t<Mode == access_mode::read, const T, T>;

/// Implicit conversions keep the mode, or take writing from read_write.
template <class From, access_mode FromMode, class To, access_mode ToMode>
using if_narrows_access =
    std::enable_if_t<std::is_same_v<const From, const To> &&
                         (FromMode == ToMode ||
                          (FromMode == access_mode::read_write &&
                           ToMode == access_mode::read)),
                     int>;

/// A parameter that takes the deduction tags that fit an accessor.
template <access_mode Mode, target Target>
struct fitting_tag {
  fitting_tag(mode_tag_t<Mode>) noexcept {}
  template <target Tagged,
            class = std::enable_if_t<Tagged == Target ||
                                     (Tagged == target::host_task &&
                                      Target == target::host_buffer)>>
  fitting_tag(mode_target_tag_t<Mode, Tagged>) noexcept {}
};

/// Where an accessor lies in its buffer. Only one for the host owns anything.
template <int Dimensions, bool HoldsBuffer>
struct view_placement {
  range<Dimensions> array;
  id<Dimensions> offset;
};
template <int Dimensions>
struct view_placement<Dimensions, true> : view_placement<Dimensions, false> {
  std::shared_ptr<void> access;
};

// Derived inherits the constructors with their access.
// NOLINTBEGIN(bugprone-crtp-constructor-accessibility)
template <class Derived, class T, int Dimensions, access_mode Mode,
          target Target>
class buffer_view
    : public array_view<Derived, accessed_t<T, Mode>, Dimensions,
                        element_access<accessed_t<T, Mode>, Mode,
                                       access::address_space::global_space>> {
  static_assert(!std::is_const_v<T> || Mode == access_mode::read,
                "an accessor to const elements must be read-only");

  using element = accessed_t<T, Mode>;
  using base = typename buffer_view::array_view;
  using tag = fitting_tag<Mode, Target>;
  static constexpr int rank = stored_dimensions<Dimensions>;
  static constexpr bool is_for_host =
      Target == target::host_task || Target == target::host_buffer;

public:
  using base::operator=;

  buffer_view() = default;

  // Each list of parameters comes with and without a handler and a tag.
#define SCYTHE_CONSTRUCTOR(cgh, covered, offset, ...)                          \
  template <class U, class Allocator>                                          \
  buffer_view(__VA_ARGS__, const property_list &properties = {})               \
      : buffer_view(cgh, source, covered, offset, properties) {}               \
  template <class U, class Allocator>                                          \
  buffer_view(__VA_ARGS__, tag, const property_list &properties = {})          \
      : buffer_view(cgh, source, covered, offset, properties) {}
#define SCYTHE_CONSTRUCTORS(cgh, ...)                                          \
  SCYTHE_CONSTRUCTOR(cgh, default_range(source.get_range()), {}, __VA_ARGS__)  \
  SCYTHE_CONSTRUCTOR(cgh, covered, {}, __VA_ARGS__, range<rank> covered)       \
  SCYTHE_CONSTRUCTOR(cgh, covered, offset, __VA_ARGS__, range<rank> covered,   \
                     id<rank> offset)
  SCYTHE_CONSTRUCTORS(nullptr, buffer<U, rank, Allocator> &source)
  SCYTHE_CONSTRUCTORS(&cgh, buffer<U, rank, Allocator> &source, handler &cgh)
#undef SCYTHE_CONSTRUCTORS
#undef SCYTHE_CONSTRUCTOR

  template <class Other, class U, access_mode From,
            if_narrows_access<U, From, T, Mode> = 0>
  buffer_view(const buffer_view<Other, U, Dimensions, From, Target> &other)
      : base(other.get_range()), identity_(other.identity_),
        origin_(other.origin_), placement_(other.placement_) {}
  // NOLINTEND(bugprone-crtp-constructor-accessibility)

  id<rank> get_offset() const noexcept { return placement_.offset; }
  bool is_placeholder() const noexcept {
    return (identity_ & placeholder_flag) != 0;
  }

  template <class Property>
  bool has_property() const noexcept {
    return (identity_ & Property::bit & property::no_init::bit) != 0;
  }
  template <class Property>
  Property get_property() const {
    return get_property_of<Property>(identity_ & property::no_init::bit);
  }

  friend bool operator==(const Derived &a, const Derived &b) noexcept {
    return a.identity_ == b.identity_ && a.origin_ == b.origin_ &&
           a.get_range() == b.get_range();
  }
  friend bool operator!=(const Derived &a, const Derived &b) noexcept {
    return !(a == b);
  }

private:
  template <class, class, int, access_mode, target>
  friend class buffer_view;
  friend Derived;
  friend base;
  friend struct accessor_internals;
  friend class sycl::handler;

  template <class U, class Allocator>
  buffer_view(handler *cgh, buffer<U, rank, Allocator> &source,
              range<rank> covered, id<rank> offset,
              const property_list &properties)
      : base(covered), identity_(properties.bits() & property::no_init::bit) {
    static_assert(std::is_same_v<U, element> ||
                      std::is_same_v<const U, element>,
                  "the accessor's element type must be the buffer's");
    placement_.array = source.get_range();
    placement_.offset = offset;
    accessor_reference bound = bind(cgh, source);
    identity_ |= bound.identity;
    // The offset is added once, here, so that a subscript is one addition.
    origin_ = static_cast<element *>(bound.start) + skipped();
  }

  accessor_reference bind(handler *cgh, const buffer_base &source) {
    if constexpr (Target == target::host_buffer) {
      if (!cgh) {
        placement_.access = access_on_host(source, request());
        return {new_accessor_identity(), placement_.access.get()};
      }
    }
    return bind_accessor(cgh, source, request(), is_for_host);
  }

  static range<rank> default_range(range<rank> whole) noexcept {
    if constexpr (Dimensions == 0)
      return whole[0] == 0 ? 0 : 1;
    else
      return whole;
  }

  access_request request() const noexcept {
    access_request result =
        describe_block(placement_.array, this->get_range(), placement_.offset);
    result.writes = Mode != access_mode::read;
    result.no_init = has_property<property::no_init>() ||
                     Mode == access_mode::discard_write ||
                     Mode == access_mode::discard_read_write;
    return result;
  }

  std::size_t skipped() const noexcept {
    return linearize(placement_.offset, placement_.array);
  }
  element *buffer_start() const noexcept { return origin_ - skipped(); }
  element *origin() const noexcept { return origin_; }
  range<rank> array_range() const noexcept { return placement_.array; }

  /// The elements in a copy of the buffer that begins at \p start.
  memory_region region(const void *start) const noexcept {
    range<rank> covered = this->get_range();
    memory_region result{static_cast<const T *>(start) + skipped(),
                         covered[rank - 1] * sizeof(T)};
    if constexpr (rank >= 2) {
      result.row_count = covered[rank - 2];
      result.row_pitch = placement_.array[rank - 1] * sizeof(T);
    }
    if constexpr (rank == 3) {
      result.plane_count = covered[0];
      result.plane_pitch = placement_.array[1] * result.row_pitch;
    }
    return result;
  }

  // libsycl finds a placeholder in a kernel's bytes by these two in a row.
  std::uint64_t identity_ = 0;
  element *origin_ = nullptr;
  view_placement<rank, Target == target::host_buffer> placement_;
};

struct accessor_hash {
  template <class Accessor>
  std::size_t operator()(const Accessor &view) const noexcept {
    accessor_reference where = accessor_internals::reference(view);
    return std::hash<const void *>()(where.start) ^ view.size() ^
           (where.identity >> 32);
  }
};

/// What a deduction guide takes an absent argument or a braced list for.
struct untagged {
  template <class... Ts>
  untagged(const Ts &...) noexcept {}
};

/// The mode and the target that a constructor's arguments name.
template <class T, class... Args>
struct deduced_access {
  static constexpr access_mode mode = default_mode<T>;
  static constexpr target place = target::device;
};
template <class T, class First, class... Rest>
struct deduced_access<T, First, Rest...> : deduced_access<T, Rest...> {};
template <class T, access_mode Mode, target Target, class... Rest>
struct deduced_access<T, mode_target_tag_t<Mode, Target>, Rest...> {
  static constexpr access_mode mode = Mode;
  static constexpr target place = Target;
};
template <class T, access_mode Mode, class... Rest>
struct deduced_access<T, mode_tag_t<Mode>, Rest...>
    : deduced_access<T, mode_target_tag_t<Mode, target::device>> {};

} // namespace sycl::detail

#endif
