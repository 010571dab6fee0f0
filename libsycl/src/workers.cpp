#include "src/workers.hpp"

#include "src/deferral.hpp"
#include "src/immortal.hpp"
#include "src/lasting_thread.hpp"
#include "src/os.hpp"
#include "src/per_process.hpp"
#include "src/support.hpp"

#include <sycl/host_task.hpp>

#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>

namespace sycl::detail {
namespace {

/// Jobs start at once while fewer run than this many more than there are cores.
constexpr unsigned eager_surplus = 16;
/// Past that, another thread joins in when no job has started for this long.
constexpr std::chrono::milliseconds stall_time{10};
/// How long exit may be held up without a word.
constexpr std::chrono::seconds patience{5};

thread_local bool runs_job = false;

class worker_pool {
  using lock_type = std::unique_lock<os::mutex>;

public:
  void add(task_source &source, std::unique_ptr<job> work) {
    ++source.unfinished;
    lock_type lock(mutex_);
    queued_.push_back({&source, std::move(work)});
    if (!rouse_worker() && running_ == 0)
      run_queued(lock);
  }

  void run_queued() {
    lock_type lock(mutex_);
    run_queued(lock);
  }

  /// Waits until \p source, if set, has no task left, or no job could end one.
  void finish(const task_source *source) {
    if (runs_job || os::process_is_ending())
      return;
    auto is_done = [&] {
      return (source && source->unfinished == 0) ||
             (queued_.empty() && running_ == 0);
    };
    lock_type lock(mutex_);
    while (os::is_in_loader() && !is_done()) {
      run_queued(lock);
      ended_.wait_for(lock, poll_interval, is_done);
    }
    if (is_done())
      return;
    // A library must not go while its tasks could wake, but the process may.
    const bool may_give_up = os::is_in_exit();
    for (auto waited = poll_interval;
         !ended_.wait_for(lock, poll_interval, is_done);
         waited += poll_interval) {
      const bool is_time_to_ask = (waited % accessor_patience).count() == 0 ||
                                  (has_given_up_ && waited == poll_interval);
      if (may_give_up && is_time_to_ask && is_stuck(lock)) {
        if (!std::exchange(has_given_up_, true))
          warn("the program exits without a host task that waits for a "
               "command which a host_accessor holds back");
        return;
      }
      if (waited == patience)
        warn("the program is exiting or unloading a library, and waits for a "
             "host task to end");
    }
  }

private:
  struct queued_job {
    task_source *source;
    std::unique_ptr<job> work;
  };

  /// Sees that a thread is on its way to the queue. Only one is at a time, so
  /// that a burst of brief jobs starts few threads.
  bool rouse_worker() {
    if (idle_ != 0) {
      added_.notify_one();
      return true;
    }
    try {
      start_lasting_thread([this] { serve(); });
    } catch (const std::system_error &) {
      return false;
    }
    ++idle_;
    return true;
  }

  void run_queued(lock_type &lock) {
    while (!queued_.empty()) {
      queued_job next = std::move(queued_.front());
      queued_.pop_front();
      ++running_;
      ++started_;
      if (!queued_.empty())
        rouse_worker();
      lock.unlock();

      bool was_in_job = std::exchange(runs_job, true);
      std::exchange(next.work, nullptr)->run();
      runs_job = was_in_job;

      lock.lock();
      --running_;
      --next.source->unfinished;
      ended_.notify_all();
    }
  }

  bool is_stalled(lock_type &lock) {
    std::uint64_t seen = started_;
    lock.unlock();
    std::this_thread::sleep_for(stall_time);
    lock.lock();
    return started_ == seen;
  }

  bool is_stuck(lock_type &lock) {
    lock.unlock();
    const unsigned held_up = count_jobs_held_up_here();
    lock.lock();
    return held_up != 0 && queued_.empty() && running_ == held_up;
  }

  /// Never ends: libraries keep costly handles in a task's thread-local data.
  [[noreturn]] void serve() {
    for (lock_type lock(mutex_);;) {
      added_.wait(lock, [&] { return !queued_.empty(); });
      if (running_ >= eager_limit_ && !is_stalled(lock))
        continue;
      --idle_;
      run_queued(lock);
      ++idle_;
    }
  }

  const unsigned eager_limit_ = os::usable_cores() + eager_surplus;

  os::mutex mutex_;
  std::condition_variable_any added_;
  std::condition_variable_any ended_;
  std::deque<queued_job> queued_;
  /// Threads that run no job, or have yet to start.
  unsigned idle_ = 0;
  unsigned running_ = 0;
  std::uint64_t started_ = 0;
  /// Saves each exit handler from waiting anew.
  bool has_given_up_ = false;
};

worker_pool &pool() { return per_process<worker_pool>(); }

} // namespace

task_source &open_task_source(const void *anchor) {
  // Never destroyed: older globals of its module submit tasks after it closes.
  struct all_sources {
    os::table_mutex mutex;
    std::map<const void *, task_source> of;
  };
  auto &all = immortal<all_sources>();
  std::lock_guard lock(all.mutex);
  task_source &source = all.of[anchor];
  // Once for each thread that races here, since each has an exit handler.
  if (!source.is_closed.exchange(false))
    os::watch_for_exit();
  return source;
}

void close_task_source(task_source &source) noexcept {
  pool().finish(&source);
  source.is_closed = true;
}

bool can_use_workers(const task_source &source) {
  return !source.is_closed && !os::is_in_loader();
}

void run_on_worker(task_source &source, std::unique_ptr<job> work) {
  pool().add(source, std::move(work));
}

void finish_jobs() { pool().finish(nullptr); }

bool is_in_job() { return runs_job; }

void run_jobs_in_loader() { pool().run_queued(); }

} // namespace sycl::detail
