// An array in each work-group's local memory.

#ifndef SYCL_LOCAL_ACCESSOR_HPP
#define SYCL_LOCAL_ACCESSOR_HPP

#include <sycl/access.hpp>
#include <sycl/detail/accessor_fwd.hpp>
#include <sycl/detail/array_view.hpp>
#include <sycl/detail/local_alignment.hpp>
#include <sycl/detail/primitives.hpp>
#include <sycl/handler.hpp>
#include <sycl/multi_ptr.hpp>
#include <sycl/property_list.hpp>

#include <cstddef>
#include <functional>
#include <type_traits>

namespace sycl {
namespace detail {

/// What local_accessor and its old spelling share.
template <class Derived, class T, int Dimensions, access_mode Mode>
class local_view
    : public array_view<
          Derived, T, Dimensions,
          element_access<T, Mode, access::address_space::local_space>> {
  using base = typename local_view::array_view;
  static constexpr int rank = stored_dimensions<Dimensions>;
  static constexpr std::size_t alignment = local_array_alignment<T>();

public:
  template <access::decorated Decorated>
  using accessor_ptr = local_ptr<T, Decorated>;

  using base::operator=;

  // Derived inherits these with their access.
  // NOLINTBEGIN(bugprone-crtp-constructor-accessibility)
  local_view() = default;

  local_view(range<rank> size, handler &cgh, const property_list & = {})
      : base(size),
        block_(cgh.reserve_local(size.size(), sizeof(T), alignment) /
               alignment) {}

  template <int D = Dimensions, std::enable_if_t<D == 0, int> = 0>
  local_view(handler &cgh, const property_list & = {}) : local_view(1, cgh) {}

  template <class Other, class U,
            std::enable_if_t<std::is_same_v<U, T> || std::is_same_v<const U, T>,
                             int> = 0>
  local_view(const local_view<Other, U, Dimensions, Mode> &other)
      : base(other.get_range()), block_(other.block_) {}
  // NOLINTEND(bugprone-crtp-constructor-accessibility)

  template <access::decorated Decorated>
  accessor_ptr<Decorated> get_multi_ptr() const noexcept {
    return accessor_ptr<Decorated>(origin());
  }
  local_ptr<T> get_pointer() const noexcept { return origin(); }

  /// No property applies to local memory.
  template <class Property>
  bool has_property() const noexcept {
    return false;
  }
  template <class Property>
  Property get_property() const {
    throw_missing_property();
  }

  friend bool operator==(const Derived &a, const Derived &b) noexcept {
    return a.block_ == b.block_ && a.get_range() == b.get_range();
  }
  friend bool operator!=(const Derived &a, const Derived &b) noexcept {
    return !(a == b);
  }

private:
  template <class, class, int, access_mode>
  friend class local_view;
  friend base;
  friend struct local_accessor_hash;

  T *origin() const noexcept {
    return reinterpret_cast<T *>(static_cast<char *>(__scythe_local_memory()) +
                                 block_ * alignment);
  }
  range<rank> array_range() const noexcept { return this->get_range(); }

  /// The offset in units of the alignment, which the optimiser thereby sees.
  std::size_t block_ = 0;
};

struct local_accessor_hash {
  template <class Accessor>
  std::size_t operator()(const Accessor &view) const noexcept {
    return view.block_;
  }
};

} // namespace detail

template <class T, int Dimensions>
class local_accessor
    : public detail::local_view<local_accessor<T, Dimensions>, T, Dimensions,
                                access_mode::read_write> {
  using base = typename local_accessor::local_view;

public:
  using base::base;
  using base::operator=;
};

/// The specification names two modes, but its conformance tests use others.
template <class T, int Dimensions, access_mode Mode,
          access::placeholder IsPlaceholder>
class accessor<T, Dimensions, Mode, target::local, IsPlaceholder>
    : public detail::local_view<
          accessor<T, Dimensions, Mode, target::local, IsPlaceholder>, T,
          Dimensions, Mode> {
  using base = typename accessor::local_view;

public:
  using base::base;
  using base::operator=;
};

} // namespace sycl

template <class T, int Dimensions>
// NOLINTNEXTLINE(bugprone-std-namespace-modification)
struct std::hash<sycl::local_accessor<T, Dimensions>>
    : sycl::detail::local_accessor_hash {};

#endif
