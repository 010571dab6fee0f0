#include "backends/gpu/memory_pool.hpp"

#include <mutex>

namespace sycl::detail::gpu {

/// Few enough to search one by one.
constexpr std::size_t max_idle_blocks = 256;
/// A block may exceed the request by this fraction of it.
constexpr std::size_t slack_divisor = 8;
/// Drivers round sizes up to at least this anyway.
constexpr std::size_t min_slack_bytes = 256;

void *memory_pool::take(std::size_t bytes) {
  std::size_t limit = bytes + bytes / slack_divisor + min_slack_bytes;
  std::lock_guard lock(mutex_);
  auto best = idle_.end();
  // Of equal ones the newest, which may still be in the cache.
  for (auto each = idle_.begin(); each != idle_.end(); ++each)
    if (bytes <= each->bytes && each->bytes <= limit) {
      best = each;
      limit = each->bytes;
    }
  if (best == idle_.end())
    return nullptr;
  void *start = best->start;
  idle_bytes_ -= best->bytes;
  idle_.erase(best);
  return start;
}

void memory_pool::add(void *start, std::size_t bytes) {
  std::lock_guard lock(mutex_);
  sizes_[start] = bytes;
}

memory_pool::block_list memory_pool::put_back(void *start,
                                              std::size_t max_idle_bytes) {
  std::lock_guard lock(mutex_);
  std::size_t bytes = sizes_.at(start);
  if (bytes > max_idle_bytes) {
    sizes_.erase(start);
    return {start};
  }
  idle_.push_back({start, bytes});
  idle_bytes_ += bytes;
  return evict(max_idle_bytes, max_idle_blocks);
}

memory_pool::block_list memory_pool::drain() {
  std::lock_guard lock(mutex_);
  return evict(0, 0);
}

memory_pool::block_list memory_pool::evict(std::size_t max_bytes,
                                           std::size_t max_count) {
  block_list evicted;
  while (idle_bytes_ > max_bytes || idle_.size() > max_count) {
    block oldest = idle_.front();
    evicted.push_back(oldest.start);
    idle_.erase(idle_.begin());
    sizes_.erase(oldest.start);
    idle_bytes_ -= oldest.bytes;
  }
  return evicted;
}

} // namespace sycl::detail::gpu
