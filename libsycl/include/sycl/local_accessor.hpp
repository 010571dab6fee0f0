// An array in each work-group's local memory.

#ifndef SYCL_LOCAL_ACCESSOR_HPP
#define SYCL_LOCAL_ACCESSOR_HPP

#include <sycl/access.hpp>
#include <sycl/detail/accessor_fwd.hpp>
#include <sycl/detail/array_view.hpp>
#include <sycl/detail/primitives.hpp>
#include <sycl/handler.hpp>
#include <sycl/multi_ptr.hpp>
#include <sycl/property_list.hpp>

#include <cstddef>
#include <functional>
#include <type_traits>

namespace sycl {

template <class T, int Dimensions>
class local_accessor
    : public detail::array_view<local_accessor<T, Dimensions>, T, Dimensions> {
  static_assert(alignof(T) <= 128, "local memory is aligned to 128 bytes");

  using base = detail::array_view<local_accessor, T, Dimensions>;
  static constexpr int rank = detail::stored_dimensions<Dimensions>;
  /// Enough for the widest load of any GPU.
  static constexpr std::size_t alignment = alignof(T) < 16 ? 16 : alignof(T);

public:
  template <access::decorated Decorated>
  using accessor_ptr = local_ptr<T, Decorated>;

  using base::operator=;

  local_accessor() = default;

  local_accessor(range<rank> size, handler &cgh, const property_list & = {})
      : base(size),
        block_(cgh.reserve_local(size.size(), sizeof(T), alignment) /
               alignment) {}

  template <int D = Dimensions, std::enable_if_t<D == 0, int> = 0>
  local_accessor(handler &cgh, const property_list & = {})
      : local_accessor(1, cgh) {}

  template <class U, std::enable_if_t<std::is_same_v<const U, T>, int> = 0>
  local_accessor(const local_accessor<U, Dimensions> &other)
      : base(other.get_range()), block_(other.block_) {}

  template <access::decorated Decorated>
  accessor_ptr<Decorated> get_multi_ptr() const noexcept {
    return accessor_ptr<Decorated>(origin());
  }
  local_ptr<T> get_pointer() const noexcept { return origin(); }

  friend bool operator==(const local_accessor &a, const local_accessor &b) {
    return a.block_ == b.block_ && a.get_range() == b.get_range();
  }
  friend bool operator!=(const local_accessor &a, const local_accessor &b) {
    return !(a == b);
  }

private:
  template <class, int>
  friend class local_accessor;
  friend base;
  friend struct std::hash<local_accessor>;

  T *origin() const noexcept {
    return reinterpret_cast<T *>(static_cast<char *>(__scythe_local_memory()) +
                                 block_ * alignment);
  }
  range<rank> array_range() const noexcept { return this->get_range(); }

  /// The offset in units of the alignment, which the optimiser thereby sees.
  std::size_t block_ = 0;
};

} // namespace sycl

template <class T, int Dimensions>
// NOLINTNEXTLINE(bugprone-std-namespace-modification)
struct std::hash<sycl::local_accessor<T, Dimensions>> {
  std::size_t
  operator()(const sycl::local_accessor<T, Dimensions> &view) const noexcept {
    return view.block_;
  }
};

#endif
