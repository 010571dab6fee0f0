// A standard allocator of host or shared USM.

#ifndef SYCL_USM_ALLOCATOR_HPP
#define SYCL_USM_ALLOCATOR_HPP

#include <sycl/exception.hpp>
#include <sycl/usm.hpp>

#include <cstddef>
#include <type_traits>

namespace sycl {

template <class T, usm::alloc Kind, std::size_t Alignment = 0>
class usm_allocator {
  static_assert(Kind == usm::alloc::host || Kind == usm::alloc::shared,
                "containers touch their memory on the host, so usm_allocator "
                "takes usm::alloc::host or usm::alloc::shared");

public:
  using value_type = T;
  using propagate_on_container_copy_assignment = std::true_type;
  using propagate_on_container_move_assignment = std::true_type;
  using propagate_on_container_swap = std::true_type;

  template <class U>
  struct rebind {
    using other = usm_allocator<U, Kind, Alignment>;
  };

  usm_allocator(const context &ctx, const device &dev,
                const property_list & = {})
      : context_(ctx), device_(dev) {
    detail::require_usm(Kind, dev, ctx);
  }
  usm_allocator(const queue &q, const property_list & = {})
      : usm_allocator(q.get_context(), q.get_device()) {}
  template <class U>
  usm_allocator(const usm_allocator<U, Kind, Alignment> &other) noexcept
      : context_(other.context_), device_(other.device_) {}

  // No moves: a container goes on using an allocator that it has moved from.
  usm_allocator(const usm_allocator &) = default;
  usm_allocator &operator=(const usm_allocator &) = default;

  T *allocate(std::size_t count) {
    T *result = aligned_alloc<T>(Alignment, count, device_, context_, Kind);
    if (!result && count != 0)
      detail::throw_error(errc::memory_allocation,
                          "usm_allocator has run out of memory");
    return result;
  }
  void deallocate(T *pointer, std::size_t) { sycl::free(pointer, context_); }

  template <class U, usm::alloc OtherKind, std::size_t OtherAlignment>
  bool
  operator==(const usm_allocator<U, OtherKind, OtherAlignment> &other) const {
    return Kind == OtherKind && Alignment == OtherAlignment &&
           context_ == other.context_ && device_ == other.device_;
  }
  template <class U, usm::alloc OtherKind, std::size_t OtherAlignment>
  bool
  operator!=(const usm_allocator<U, OtherKind, OtherAlignment> &other) const {
    return !(*this == other);
  }

private:
  template <class, usm::alloc, std::size_t>
  friend class usm_allocator;

  context context_;
  device device_;
};

} // namespace sycl

#endif
