// Device memory that the program has freed, kept for its next allocations. The
// driver maps and unmaps pages for each, which takes as long as a large kernel.

#ifndef LIBSYCL_BACKENDS_GPU_MEMORY_POOL_HPP
#define LIBSYCL_BACKENDS_GPU_MEMORY_POOL_HPP

#include "src/os.hpp"

#include <cstddef>
#include <unordered_map>
#include <vector>

namespace sycl::detail::gpu {

/// Only keeps the books: the caller allocates, and frees the blocks that it is
/// handed. A block is a whole allocation of the driver's, so that other
/// libraries can share it between processes.
class memory_pool {
public:
  using block_list = std::vector<void *>;

  /// An idle block that is little larger than \p bytes, or null.
  void *take(std::size_t bytes);
  /// Notes a block that is fresh from the driver, and in use.
  void add(void *start, std::size_t bytes);
  /// No command uses the block any more. Gives those that must go, oldest
  /// first, for the idle ones to stay within \p max_idle_bytes.
  block_list put_back(void *start, std::size_t max_idle_bytes);
  /// Gives every idle block.
  block_list drain();

private:
  struct block {
    void *start;
    std::size_t bytes;
  };

  block_list evict(std::size_t max_bytes, std::size_t max_count);

  os::mutex mutex_;
  std::unordered_map<void *, std::size_t> sizes_;
  /// Oldest first.
  std::vector<block> idle_;
  std::size_t idle_bytes_ = 0;
};

} // namespace sycl::detail::gpu

#endif
