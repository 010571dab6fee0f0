// The copies and fences that group and nd_item both have.

#ifndef SYCL_DETAIL_WORK_GROUP_MEMORY_HPP
#define SYCL_DETAIL_WORK_GROUP_MEMORY_HPP

#include <sycl/access.hpp>
#include <sycl/atomic_fence.hpp>
#include <sycl/detail/work_sharing.hpp>
#include <sycl/device_event.hpp>
#include <sycl/multi_ptr.hpp>

#include <cstddef>
#include <type_traits>

namespace sycl::detail {

template <int Dimensions>
class work_group_memory {
  template <class To, class From>
  using if_copies =
      std::enable_if_t<std::is_same_v<To, std::remove_const_t<From>>, int>;

public:
  // The stride is that of global memory.
#define SCYTHE_ASYNC_COPY(to_ptr, from_ptr, to_stride, from_stride)            \
  template <class T>                                                           \
  device_event async_work_group_copy(to_ptr<T> to, from_ptr<T> from,           \
                                     std::size_t count,                        \
                                     std::size_t stride = 1) const noexcept {  \
    return copy(to.get(), to_stride, from.get(), from_stride, count);          \
  }                                                                            \
  template <class To, class From,                                              \
            access::decorated ToDecorated = access::decorated::yes,            \
            access::decorated FromDecorated = access::decorated::yes,          \
            if_copies<To, From> = 0>                                           \
  device_event async_work_group_copy(                                          \
      to_ptr<To, ToDecorated> to, from_ptr<From, FromDecorated> from,          \
      std::size_t count, std::size_t stride = 1) const noexcept {              \
    return copy(to.get(), to_stride, from.get(), from_stride, count);          \
  }
  SCYTHE_ASYNC_COPY(local_ptr, global_ptr, 1, stride)
  SCYTHE_ASYNC_COPY(global_ptr, local_ptr, stride, 1)
#undef SCYTHE_ASYNC_COPY

  template <class... Events>
  void wait_for(Events...) const noexcept {
    static_assert((... && std::is_same_v<Events, device_event>),
                  "wait_for takes what async_work_group_copy returns");
    __scythe_group_barrier();
  }

  /// Orders both reads and writes, whichever mode is named.
  template <access_mode = access_mode::read_write>
  [[gnu::always_inline]] void
  mem_fence(access::fence_space space =
                access::fence_space::global_and_local) const noexcept {
    if (space == access::fence_space::local_space)
      atomic_fence(memory_order::acq_rel, memory_scope::work_group);
    else
      atomic_fence(memory_order::acq_rel, memory_scope::device);
  }

private:
  template <class T>
  static device_event copy(T *to, std::size_t to_stride, const T *from,
                           std::size_t from_stride,
                           std::size_t count) noexcept {
    detail::share_in_work_group<Dimensions>(count, [=](std::size_t i) {
      to[i * to_stride] = from[i * from_stride];
    });
    return factory::make<device_event>();
  }
};

} // namespace sycl::detail

#endif
