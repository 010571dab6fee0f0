// sycl_ext_oneapi_local_memory: an object in local memory, made by the kernel.

#ifndef SYCL_EXT_ONEAPI_GROUP_LOCAL_MEMORY_HPP
#define SYCL_EXT_ONEAPI_GROUP_LOCAL_MEMORY_HPP

#include <sycl/detail/local_alignment.hpp>
#include <sycl/detail/primitives.hpp>
#include <sycl/detail/work_sharing.hpp>
#include <sycl/group.hpp>
#include <sycl/multi_ptr.hpp>

#include <cstddef>
#include <new>
#include <type_traits>
#include <utility>

#define SYCL_EXT_ONEAPI_LOCAL_MEMORY 1

namespace sycl {
namespace detail {

template <class T, class Group>
T *allocate_local() noexcept {
  static_assert(std::is_same_v<Group, group<Group::dimensions>>,
                "local memory belongs to a sycl::group, not to a sub-group");
  static_assert(std::is_trivially_destructible_v<T>,
                "an object in local memory is never destroyed, so its "
                "destructor must be trivial");
  constexpr std::size_t alignment = local_object_alignment<T>();
  return static_cast<T *>(__scythe_allocate_local(sizeof(T), alignment));
}

template <class T>
void *storage_of(T *object) noexcept {
  return const_cast<void *>(static_cast<const volatile void *>(object));
}

} // namespace detail

namespace ext::oneapi {

template <class T, class Group, class... Args>
local_ptr<T> group_local_memory(Group g, Args &&...args) {
  using element = std::remove_cv_t<std::remove_all_extents_t<T>>;
  T *object = sycl::detail::allocate_local<T, Group>();
  void *storage = sycl::detail::storage_of(object);
  // In a loop, some work-items may still be using the last object.
  __scythe_group_barrier();
  if constexpr (sizeof...(Args) == 0 && std::is_arithmetic_v<element>)
    sycl::detail::share_in_work_group<Group::dimensions>(
        sizeof(T) / (sizeof(element)),
        [storage](std::size_t i) { static_cast<element *>(storage)[i] = 0; });
  else if (g.leader()) {
    if constexpr (std::is_constructible_v<T, Args...>)
      ::new (storage) T(std::forward<Args>(args)...);
    else
      ::new (storage) T{std::forward<Args>(args)...};
  }
  __scythe_group_barrier();
  return local_ptr<T>(object);
}

template <class T, class Group>
local_ptr<T> group_local_memory_for_overwrite([[maybe_unused]] Group g) {
  T *object = sycl::detail::allocate_local<T, Group>();
  if constexpr (!std::is_trivially_default_constructible_v<T>) {
    __scythe_group_barrier();
    if (g.leader())
      ::new (sycl::detail::storage_of(object)) T;
    __scythe_group_barrier();
  }
  return local_ptr<T>(object);
}

} // namespace ext::oneapi
} // namespace sycl

#endif
