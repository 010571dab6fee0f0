#include "src/timeline.hpp"

#include <algorithm>

namespace sycl::detail {

/// Past this many, the oldest is dropped and the next one stands in for it.
constexpr std::size_t max_checkpoints = 256;

void position::wait() const {
  if (line)
    line->wait(ticket);
}

bool position::has_ended() const { return !line || line->has_ended(ticket); }

std::uint64_t timeline::last_ticket() {
  std::lock_guard lock(mutex_);
  return last_issued_;
}

void timeline::note_ended(std::uint64_t ticket) {
  std::uint64_t known = last_ended_.load(std::memory_order_relaxed);
  while (known < ticket && !last_ended_.compare_exchange_weak(known, ticket)) {
  }
}

const timeline::checkpoint *timeline::find_checkpoint(std::uint64_t ticket) {
  auto found = std::partition_point(
      checkpoints_.begin(), checkpoints_.end(),
      [&](const checkpoint &each) { return each.ticket < ticket; });
  if (found != checkpoints_.end())
    return &*found;
  if (ticket < last_issued_)
    observes_old_commands_ = true;
  return nullptr;
}

const timeline::checkpoint &timeline::mark_last() {
  while (!checkpoints_.empty() && (checkpoints_.size() >= max_checkpoints ||
                                   is_known_ended(checkpoints_.front().ticket)))
    checkpoints_.pop_front();
  if (checkpoints_.empty() || checkpoints_.back().ticket != last_issued_)
    checkpoints_.push_back({last_issued_, stream_->record(/*timed=*/false)});
  return checkpoints_.back();
}

timeline::checkpoint timeline::checkpoint_covering(std::uint64_t ticket) {
  std::lock_guard lock(mutex_);
  const checkpoint *found = find_checkpoint(ticket);
  return found ? *found : mark_last();
}

void timeline::keep_last_observable() {
  if (!observes_old_commands_.load(std::memory_order_relaxed))
    return;
  std::lock_guard lock(mutex_);
  if (!is_known_ended(last_issued_))
    mark_last();
}

void timeline::order_after(const position &earlier) {
  timeline *other = earlier.line.get();
  if (!other || other == this || other->is_known_ended(earlier.ticket))
    return;
  if (other->device_.platform != device_.platform)
    return other->wait(earlier.ticket);
  checkpoint covering = other->checkpoint_covering(earlier.ticket);
  std::lock_guard lock(mutex_);
  stream_->wait_for(*covering.point);
}

void timeline::wait(std::uint64_t ticket) {
  if (is_known_ended(ticket))
    return;
  std::unique_lock lock(mutex_);
  const checkpoint *found = find_checkpoint(ticket);
  checkpoint covering = found ? *found : checkpoint{last_issued_, nullptr};
  lock.unlock();

  if (covering.point)
    covering.point->wait();
  else
    stream_->synchronize();
  note_ended(covering.ticket);
}

bool timeline::has_ended(std::uint64_t ticket) {
  if (is_known_ended(ticket))
    return true;
  checkpoint covering = checkpoint_covering(ticket);
  if (!covering.point->is_reached())
    return false;
  note_ended(covering.ticket);
  return true;
}

} // namespace sycl::detail
