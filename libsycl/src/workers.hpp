// The threads that run host tasks. A task may wait for any other, so there are
// as many threads as it takes for all to start.

#ifndef LIBSYCL_SRC_WORKERS_HPP
#define LIBSYCL_SRC_WORKERS_HPP

#include <atomic>
#include <chrono>
#include <cstddef>
#include <memory>

namespace sycl::detail {

/// An executable or a shared library that has host tasks.
struct task_source {
  /// Its tasks that exist, and its jobs that have not ended.
  std::atomic<std::size_t> unfinished = 0;
  /// Set when its code is about to go.
  std::atomic<bool> is_closed = false;
};

class job {
public:
  virtual ~job() = default;
  virtual void run() noexcept = 0;
};

/// False where a job could outlive its code, or no thread could start.
bool can_use_workers(const task_source &source);
void run_on_worker(task_source &source, std::unique_ptr<job> work);

/// Waits until no job is left or, during exit, until this thread holds up all
/// that are. It does not wait within a job.
void finish_jobs();
bool is_in_job();

/// Time for another thread to destroy an accessor that was handed to it.
inline constexpr std::chrono::seconds accessor_patience{1};
/// How often a thread that waits must ask what no event tells it.
inline constexpr std::chrono::milliseconds poll_interval{10};

/// No worker can start while a thread is in Windows' loader. If that thread
/// waits, it must call this after each poll_interval.
void run_jobs_in_loader();

} // namespace sycl::detail

#endif
