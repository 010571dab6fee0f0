// Unified shared memory: allocation, release and queries.

#ifndef SYCL_USM_HPP
#define SYCL_USM_HPP

#include <sycl/context.hpp>
#include <sycl/detail/export.hpp>
#include <sycl/device.hpp>
#include <sycl/interop.hpp>
#include <sycl/property_list.hpp>
#include <sycl/queue.hpp>

#include <cstddef>
#include <type_traits>

namespace sycl {
namespace usm {
enum class alloc : int { host, device, shared, unknown };
} // namespace usm

namespace detail {

/// Null if there is too little memory or if \p alignment is neither 0 nor a
/// power of two. \p dev may be null for host memory.
SCYTHE_EXPORT void *usm_allocate(usm::alloc kind, std::size_t count,
                                 std::size_t element_size,
                                 std::size_t alignment, const device *dev,
                                 const context &ctx);

/// Throws what usm_allocate would about these arguments.
SCYTHE_EXPORT void require_usm(usm::alloc kind, const device &dev,
                               const context &ctx);

/// The untyped forms count bytes.
template <class T>
T *usm_allocate_as(usm::alloc kind, std::size_t count, std::size_t alignment,
                   const device *dev, const context &ctx) {
  using element = std::conditional_t<std::is_void_v<T>, char, T>;
  bool is_power_of_two = (alignment & (alignment - 1)) == 0;
  if (is_power_of_two && alignment < alignof(element))
    alignment = alignof(element);
  return static_cast<T *>(
      usm_allocate(kind, count, sizeof(element), alignment, dev, ctx));
}

} // namespace detail

template <class T = void>
T *aligned_alloc(std::size_t alignment, std::size_t count, const device &dev,
                 const context &ctx, usm::alloc kind,
                 const property_list & = {}) {
  return detail::usm_allocate_as<T>(kind, count, alignment, &dev, ctx);
}
template <class T = void>
T *aligned_alloc(std::size_t alignment, std::size_t count, const queue &q,
                 usm::alloc kind, const property_list & = {}) {
  return aligned_alloc<T>(alignment, count, q.get_device(), q.get_context(),
                          kind);
}
template <class T = void>
T *malloc(std::size_t count, const device &dev, const context &ctx,
          usm::alloc kind, const property_list & = {}) {
  return aligned_alloc<T>(0, count, dev, ctx, kind);
}
template <class T = void>
T *malloc(std::size_t count, const queue &q, usm::alloc kind,
          const property_list & = {}) {
  return aligned_alloc<T>(0, count, q, kind);
}

template <class T = void>
T *aligned_alloc_host(std::size_t alignment, std::size_t count,
                      const context &ctx, const property_list & = {}) {
  return detail::usm_allocate_as<T>(usm::alloc::host, count, alignment, nullptr,
                                    ctx);
}
template <class T = void>
T *malloc_host(std::size_t count, const context &ctx,
               const property_list & = {}) {
  return aligned_alloc_host<T>(0, count, ctx);
}

#define SCYTHE_USM_FOR_QUEUE(kind)                                             \
  template <class T = void>                                                    \
  T *aligned_alloc_##kind(std::size_t alignment, std::size_t count,            \
                          const queue &q, const property_list & = {}) {        \
    return aligned_alloc<T>(alignment, count, q, usm::alloc::kind);            \
  }                                                                            \
  template <class T = void>                                                    \
  T *malloc_##kind(std::size_t count, const queue &q,                          \
                   const property_list & = {}) {                               \
    return aligned_alloc<T>(0, count, q, usm::alloc::kind);                    \
  }
#define SCYTHE_USM_FOR_DEVICE(kind)                                            \
  template <class T = void>                                                    \
  T *aligned_alloc_##kind(std::size_t alignment, std::size_t count,            \
                          const device &dev, const context &ctx,               \
                          const property_list & = {}) {                        \
    return aligned_alloc<T>(alignment, count, dev, ctx, usm::alloc::kind);     \
  }                                                                            \
  template <class T = void>                                                    \
  T *malloc_##kind(std::size_t count, const device &dev, const context &ctx,   \
                   const property_list & = {}) {                               \
    return aligned_alloc<T>(0, count, dev, ctx, usm::alloc::kind);             \
  }
SCYTHE_USM_FOR_QUEUE(host)
SCYTHE_USM_FOR_QUEUE(device)
SCYTHE_USM_FOR_QUEUE(shared)
SCYTHE_USM_FOR_DEVICE(device)
SCYTHE_USM_FOR_DEVICE(shared)
#undef SCYTHE_USM_FOR_DEVICE
#undef SCYTHE_USM_FOR_QUEUE

SCYTHE_EXPORT void free(void *pointer, const context &ctx);
inline void free(void *pointer, const queue &q) {
  free(pointer, q.get_context());
}

SCYTHE_EXPORT usm::alloc get_pointer_type(const void *pointer,
                                          const context &ctx);
SCYTHE_EXPORT device get_pointer_device(const void *pointer,
                                        const context &ctx);

} // namespace sycl

#endif
