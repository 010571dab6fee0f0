// Queues and buffers work before and after main, and a program may end with
// work in flight.

// RUN: %{build} -o %t.out
// RUN: %{run} %t.out

// The last kernel's image is then still to be loaded.
// RUN: %{build} -fsycl-device-code-split=per_kernel -o %t.split.out
// RUN: %{run} %t.split.out

#include "check.hpp"

#include <sycl/sycl.hpp>

#include <cstdlib>
#include <cstring>
#include <optional>

static void increment(sycl::queue &queue, sycl::buffer<int> &counters) {
  queue.submit([&](sycl::handler &cgh) {
    sycl::accessor counts(counters, cgh);
    cgh.parallel_for(counters.get_range(), [=](sycl::id<1> i) { ++counts[i]; });
  });
}

static sycl::queue *abandoned;
static unsigned *never_freed;

/// Once a driver has shut down, a kernel is refused, and never crashes.
static void submit_too_late() {
  try {
    unsigned *value = never_freed;
    abandoned->single_task([=] { *value = 1; }).wait();
  } catch (const sycl::exception &error) {
    if (abandoned->get_backend() == sycl::backend::ext_oneapi_native_cpu ||
        !std::strstr(error.what(), "the driver has shut down"))
      std::_Exit(EXIT_FAILURE);
  }
}

// In reverse order of destruction. The first two are older than any driver.
static struct final_check {
  int counts[1000] = {};

  ~final_check() {
    if (counts[999] != 3)
      std::_Exit(EXIT_FAILURE);
    submit_too_late();
  }
} result;

static std::optional<sycl::buffer<int>> counters;
static sycl::queue queue;

static struct outside_main {
  outside_main() { increment(queue, counters.emplace(result.counts)); }
  ~outside_main() { increment(queue, *counters); }
} before_and_after;

int main() {
  CHECK_EQ(counters->get_host_access()[0], 1);
  increment(queue, *counters);

  constexpr std::size_t size = 1 << 22;
  abandoned = new sycl::queue(sycl::property::queue::in_order());
  unsigned *values = never_freed =
      sycl::malloc_device<unsigned>(size, *abandoned);
  for (int round = 0; round < 8; ++round)
    abandoned->parallel_for(size, [=](sycl::id<1> i) { values[i] = i; });
}
