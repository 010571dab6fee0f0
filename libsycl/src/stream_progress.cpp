#include "src/stream_progress.hpp"

#include "src/support.hpp"

#include <mutex>

namespace sycl::detail {

void stream_progress::mark::note_reached() const {
  if (std::shared_ptr<stream_progress> progress = of.lock())
    progress->note_ended(count);
}

void stream_progress::follow(const mark &earlier) {
  std::lock_guard lock(mutex_);
  erase_where(links_, [&](const link &each) {
    return each.earlier.of.expired() ||
           (each.earlier.of.lock() == earlier.of.lock() &&
            each.earlier.count <= earlier.count);
  });
  links_.push_back({issued_, earlier});
}

void stream_progress::note_ended(std::uint64_t count) {
  std::uint64_t known = ended_;
  while (known < count && !ended_.compare_exchange_weak(known, count)) {
  }
  if (known >= count)
    return;
  *unfinished_ -= count - known;

  std::vector<mark> reached;
  std::unique_lock lock(mutex_);
  for (const link &each : links_)
    if (each.count <= count)
      reached.push_back(each.earlier);
  erase_where(links_, [&](const link &each) { return each.count <= count; });
  lock.unlock();
  for (const mark &each : reached)
    each.note_reached();
}

} // namespace sycl::detail
