#include "src/timeline.hpp"

#include "src/abandoned_work.hpp"
#include "src/completion.hpp"
#include "src/immortal.hpp"
#include "src/kernel_failures.hpp"
#include "src/support.hpp"
#include "src/trace.hpp"

#include <algorithm>
#include <utility>

namespace sycl::detail {
namespace {

/// Past this many, the oldest is dropped and the next one stands in for it.
constexpr std::size_t max_checkpoints = 256;

/// Those that have ever had a completion.
class listed_timelines {
public:
  void add(std::weak_ptr<timeline> line) {
    std::lock_guard lock(mutex_);
    erase_where(lines_, [](auto &each) { return each.expired(); });
    lines_.push_back(std::move(line));
  }

  std::vector<std::weak_ptr<timeline>> all() {
    std::lock_guard lock(mutex_);
    return lines_;
  }

private:
  os::mutex mutex_;
  std::vector<std::weak_ptr<timeline>> lines_;
};

} // namespace

void position::wait() const {
  if (line)
    line->wait(ticket);
}

bool position::has_ended() const { return !line || line->has_ended(ticket); }

bool position::is_known_ended() const {
  return !line || line->is_known_ended(ticket);
}

timeline::timeline(device_impl &dev, std::unique_ptr<stream> commands,
                   const char *purpose)
    : device_(dev), stream_(std::move(commands)),
      trace_(stream_trace::open(purpose, dev, *stream_)) {}

timeline::timeline(device_impl &dev, std::unique_ptr<marker> foreign)
    : device_(dev), follows_foreign_(true), last_issued_(1) {
  checkpoints_.push_back({last_issued_, std::move(foreign)});
}

std::uint64_t timeline::last_ticket() {
  std::lock_guard lock(mutex_);
  return last_issued_;
}

std::uint64_t timeline::ticket_for_all() {
  return is_exposed_ ? enqueue([](stream &) {}) : last_ticket();
}

void timeline::add_completion(std::uint64_t ticket,
                              std::shared_ptr<completion> action) {
  completions_.push_back({ticket, std::move(action)});
  has_completions_ = true;
  if (!std::exchange(is_listed_for_exit_, true))
    immortal<listed_timelines>().add(weak_from_this());
}

void timeline::on_end(std::shared_ptr<completion> action) {
  if (device_.properties.runs_on_host)
    action->run();
  else
    add_completion(last_issued_, std::move(action));
}

void timeline::poll_completions() {
  std::unique_lock lock(mutex_);
  if (completions_.empty())
    return;
  std::uint64_t oldest = completions_.front().ticket;
  lock.unlock();
  has_ended(oldest);
}

void timeline::run_completions(std::uint64_t ticket) {
  if (trace_)
    trace_->collect();
  if (!has_completions_)
    return;
  std::unique_lock lock(mutex_);
  while (!completions_.empty() && completions_.front().ticket <= ticket) {
    // It stays in the list while it runs, so that other waits wait for it.
    std::shared_ptr<completion> oldest = completions_.front().action;
    lock.unlock();
    oldest->run();
    lock.lock();
    if (!completions_.empty() && completions_.front().action == oldest)
      completions_.pop_front();
  }
  has_completions_ = !completions_.empty();
}

void timeline::note_ended(std::uint64_t ticket) {
  run_completions(ticket);
  abort_if_kernel_failed();
  std::uint64_t known = last_ended_.load(std::memory_order_relaxed);
  while (known < ticket && !last_ended_.compare_exchange_weak(known, ticket)) {
  }
}

template <class Ask>
auto timeline::observe(std::uint64_t ticket, Ask ask) {
  try {
    return ask();
  } catch (const exception &) {
    run_completions(ticket);
    throw;
  }
}

const timeline::checkpoint *timeline::find_checkpoint(std::uint64_t ticket) {
  auto found = std::partition_point(
      checkpoints_.begin(), checkpoints_.end(),
      [&](const checkpoint &each) { return each.ticket < ticket; });
  if (ticket < last_issued_)
    advance_marks_left_.store(max_checkpoints, std::memory_order_relaxed);
  return found != checkpoints_.end() ? &*found : nullptr;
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

void timeline::mark_end() {
  std::lock_guard lock(mutex_);
  if (!is_known_ended(last_issued_))
    mark_last();
}

void timeline::keep_last_observable() {
  if (advance_marks_left_.load(std::memory_order_relaxed) == 0)
    return;
  std::lock_guard lock(mutex_);
  if (advance_marks_left_ != 0 && !is_known_ended(last_issued_)) {
    --advance_marks_left_;
    mark_last();
  }
}

std::shared_ptr<marker> timeline::marker_for(std::uint64_t ticket) {
  if (!stream_ || !is_known_ended(ticket))
    return checkpoint_covering(ticket).point;
  // In this stream, it would come after commands that have not ended.
  std::shared_ptr<marker> point =
      device_.make_stream(/*timed=*/false)->record(/*timed=*/false);
  point->wait();
  return point;
}

void timeline::order_after(const position &earlier) {
  timeline *other = earlier.line.get();
  if (!other || other == this || other->is_known_ended(earlier.ticket))
    return;
  if (other->device_.platform != device_.platform)
    return other->wait(earlier.ticket);
  checkpoint covering = other->checkpoint_covering(earlier.ticket);
  bool inherits_completions = other->has_completions();
  if (inherits_completions)
    poll_completions();
  // A wait for an earlier command must not become one for that event.
  if (other->follows_foreign_) {
    follows_foreign_ = true;
    mark_end();
  }

  std::lock_guard lock(mutex_);
  stream_->wait_for(*covering.point);
  if (inherits_completions)
    add_completion(last_issued_ + 1,
                   std::make_shared<completion>([line = other->weak_from_this(),
                                                 last = covering.ticket] {
                     if (auto alive = line.lock())
                       alive->run_completions(last);
                   }));
}

void timeline::wait(std::uint64_t ticket) {
  if (is_known_ended(ticket))
    return;
  std::unique_lock lock(mutex_);
  const checkpoint *found = find_checkpoint(ticket);
  checkpoint covering = found ? *found : checkpoint{last_issued_, nullptr};
  lock.unlock();

  observe(covering.ticket, [&] {
    if (covering.point)
      covering.point->wait();
    else
      stream_->synchronize();
  });
  note_ended(covering.ticket);
}

bool timeline::has_ended(std::uint64_t ticket) {
  if (is_known_ended(ticket))
    return true;
  std::uint64_t reached = observe(ticket, [&] {
    checkpoint covering = checkpoint_covering(ticket);
    return covering.point->is_reached() ? covering.ticket : 0;
  });
  note_ended(reached);
  return reached != 0;
}

void finish_completions() {
  for (const std::weak_ptr<timeline> &each : immortal<listed_timelines>().all())
    try {
      if (auto line = each.lock(); line && line->has_completions())
        line->wait(line->last_ticket());
    } catch (const abandoned_work &) {
      // The parent runs them.
      continue;
    } catch (const exception &error) {
      warn("a command that nothing waited for failed: ", error.what());
    }
}

} // namespace sycl::detail
