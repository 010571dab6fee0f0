// Large arrays stream faster from huge pages, which Linux often gives only to
// those who ask.

#ifndef LIBSYCL_BACKENDS_CPU_HUGE_PAGES_HPP
#define LIBSYCL_BACKENDS_CPU_HUGE_PAGES_HPP

#include "src/support.hpp"

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace sycl::detail::cpu {

/// For those that fit wholly in \p block, which may be null. It is only a hint.
inline void prefer_huge_pages([[maybe_unused]] void *block,
                              [[maybe_unused]] std::size_t bytes) noexcept {
#ifdef __linux__
  constexpr std::size_t page = std::size_t{2} << 20;
  if (!block || bytes < 2 * page)
    return;
  char *first = static_cast<char *>(aligned_within(block, page));
  std::size_t length = static_cast<char *>(block) + bytes - first;
  madvise(first, length - length % page, MADV_HUGEPAGE);
#endif
}

} // namespace sycl::detail::cpu

#endif
