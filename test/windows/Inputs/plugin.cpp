// A DLL whose globals run kernels while it is loaded and unloaded.

#include <sycl/sycl.hpp>

#include <cstdio>
#include <thread>
#include <vector>

// Enough for every thread of the CPU device.
constexpr std::size_t size = 1 << 18;

static sycl::queue queue;
static int *destination;

// In reverse order of destruction.
static struct final_report {
  std::vector<int> counts = std::vector<int>(size);

  ~final_report() {
    if (destination)
      *destination = counts.back();
    else
      std::printf("final count %d\n", counts.back());
  }
} report;

static sycl::buffer<int> counters(report.counts);

static void increment() {
  queue.submit([&](sycl::handler &cgh) {
    sycl::accessor counts(counters, cgh);
    cgh.parallel_for(size, [=](sycl::id<1> i) { ++counts[i]; });
  });
}

static struct in_loader {
  in_loader() { increment(); }
  ~in_loader() {
    try {
      increment();
    } catch (const sycl::exception &error) {
      std::printf("refused: %s\n", error.what());
    }
  }
} before_and_after;

/// The final count goes to \p result, or is printed if that is null.
extern "C" __declspec(dllexport) void run(int *result) {
  destination = result;
  increment();
}

/// Leaves a thread in a kernel, with the lock of a queue that a destructor of
/// this DLL will use.
extern "C" __declspec(dllexport) void abandon_thread() {
  static struct busy_queue : sycl::queue {
    ~busy_queue() {
      single_task([] {}).wait();
    }
  } busy;
  int *started = sycl::malloc_shared<int>(1, busy);
  *started = 0;
  using flag = sycl::atomic_ref<int, sycl::memory_order::relaxed,
                                sycl::memory_scope::system>;
  std::thread([=] {
    busy.single_task([=] {
      for (;;)
        flag(*started).store(1);
    });
  }).detach();
  while (flag(*started).load() == 0)
    std::this_thread::yield();
}
