// The threads that run the native CPU device's commands.

#ifndef LIBSYCL_BACKENDS_CPU_THREAD_POOL_HPP
#define LIBSYCL_BACKENDS_CPU_THREAD_POOL_HPP

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <vector>

namespace sycl::detail::cpu {

class parallel_work {
public:
  /// \p thread is below the pool's size, and 0 for the thread that submitted.
  virtual void run(unsigned thread, std::uint64_t begin,
                   std::uint64_t end) noexcept = 0;

protected:
  ~parallel_work() = default;
};

/// Each thread starts on the same part of every job, so that it finds its data
/// in its cache and on its NUMA node, and then helps the others.
class thread_pool {
public:
  /// Starts the threads on first use. They last as long as the process.
  static thread_pool &instance(unsigned size);

  /// The caller takes part, and never waits for a thread to wake. Every piece
  /// but the last has a multiple of \p granule elements.
  void run(parallel_work &work, std::uint64_t begin, std::uint64_t end,
           std::uint64_t granule = 1);

private:
  struct alignas(64) share {
    std::atomic<std::uint64_t> next;
    std::uint64_t end;
  };

  explicit thread_pool(unsigned size);

  void divide(std::uint64_t begin, std::uint64_t end, std::uint64_t granule);
  void take_part(parallel_work &work, unsigned thread);
  [[noreturn]] void serve(unsigned thread);

  /// Spins briefly, then sleeps until wake() is called with the same sleepers.
  struct sleepers {
    std::atomic<unsigned> count = 0;
    std::condition_variable signal;
  };
  template <class Condition>
  void await(sleepers &group, Condition is_met);
  void wake(sleepers &group);

  std::mutex one_job_;
  std::vector<share> shares_;
  std::uint64_t chunk_ = 1;

  /// Null once the caller has found nothing left to take.
  alignas(64) std::atomic<parallel_work *> work_ = nullptr;
  std::atomic<std::uint64_t> generation_ = 0;
  alignas(64) std::atomic<unsigned> helping_ = 0;

  std::mutex sleeping_;
  sleepers idle_workers_;
  sleepers waiting_caller_;
};

} // namespace sycl::detail::cpu

#endif
