#include "backends/cpu/thread_pool.hpp"

#include "src/lasting_thread.hpp"
#include "src/os.hpp"
#include "src/per_process.hpp"
#include "src/support.hpp"

#include <algorithm>
#include <system_error>

namespace sycl::detail::cpu {

/// Long enough to bridge the gap between the kernels of a loop.
constexpr std::int64_t spin_nanoseconds = 100'000;
constexpr std::uint64_t chunks_per_share = 8;

thread_pool &thread_pool::instance(unsigned size) {
  struct slot {
    std::atomic<thread_pool *> pool = nullptr;
    std::mutex starting;
  };
  auto &own = per_process<slot>();
  if (thread_pool *pool = own.pool.load(std::memory_order_acquire))
    return *pool;

  std::lock_guard lock(own.starting);
  if (!own.pool)
    own.pool = new thread_pool(size);
  return *own.pool;
}

thread_pool::thread_pool(unsigned size) : shares_(size) {
  try {
    for (unsigned thread = 1; thread < size; ++thread)
      start_lasting_thread([this, thread] { serve(thread); });
  } catch (const std::system_error &error) {
    // The threads that did start take the others' shares.
    warn("the CPU device cannot start all its ", size,
         " threads: ", error.what());
  }
}

template <class Condition>
void thread_pool::await(sleepers &group, Condition is_met) {
  if (is_met())
    return;
  std::int64_t deadline = now_in_nanoseconds() + spin_nanoseconds;
  do {
    for (int i = 0; i < 32; ++i) {
      os::pause();
      if (is_met())
        return;
    }
  } while (now_in_nanoseconds() < deadline);

  std::unique_lock lock(sleeping_);
  ++group.count;
  group.signal.wait(lock, is_met);
  --group.count;
}

void thread_pool::wake(sleepers &group) {
  if (group.count == 0)
    return;
  // A thread that has counted itself holds the mutex until it sleeps.
  {
    std::lock_guard lock(sleeping_);
  }
  group.signal.notify_all();
}

void thread_pool::divide(std::uint64_t begin, std::uint64_t end,
                         std::uint64_t granule) {
  std::uint64_t length =
      align_up(divide_up(end - begin, shares_.size()), granule);
  chunk_ = align_up(divide_up(length, chunks_per_share), granule);
  for (share &each : shares_) {
    each.next.store(begin, std::memory_order_relaxed);
    begin += std::min(length, end - begin);
    each.end = begin;
  }
}

void thread_pool::take_part(parallel_work &work, unsigned thread) {
  for (std::size_t i = 0; i < shares_.size(); ++i) {
    share &from = shares_[(thread + i) % shares_.size()];
    while (from.next.load(std::memory_order_relaxed) < from.end) {
      std::uint64_t begin =
          from.next.fetch_add(chunk_, std::memory_order_relaxed);
      if (begin < from.end)
        work.run(thread, begin, std::min(begin + chunk_, from.end));
    }
  }
}

void thread_pool::serve(unsigned thread) {
  for (std::uint64_t seen = 0;;) {
    await(idle_workers_, [&] { return generation_ != seen; });
    seen = generation_;
    // Counted before it looks, so the caller cannot leave while it has the job.
    ++helping_;
    if (parallel_work *work = work_)
      take_part(*work, thread);
    if (--helping_ == 0)
      wake(waiting_caller_);
  }
}

void thread_pool::run(parallel_work &work, std::uint64_t begin,
                      std::uint64_t end, std::uint64_t granule) {
  std::lock_guard lock(one_job_);
  divide(begin, end, granule);
  work_ = &work;
  ++generation_;
  wake(idle_workers_);
  take_part(work, 0);
  work_ = nullptr;
  await(waiting_caller_, [&] { return helping_ == 0; });
}

} // namespace sycl::detail::cpu
