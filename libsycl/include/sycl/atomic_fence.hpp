// A memory fence.

#ifndef SYCL_ATOMIC_FENCE_HPP
#define SYCL_ATOMIC_FENCE_HPP

#include <sycl/detail/primitives.hpp>
#include <sycl/memory_enums.hpp>

namespace sycl {

[[gnu::always_inline]] inline void atomic_fence(memory_order order,
                                                memory_scope scope) noexcept {
  if (order != memory_order::relaxed)
    __scythe_fence(static_cast<int>(order), static_cast<int>(scope));
}

} // namespace sycl

#endif
