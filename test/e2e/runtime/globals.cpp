// Queues and buffers work before and after main, and a program may end with
// work in flight.

// RUN: %{build} -o %t.out
// RUN: %{run} %t.out

#include "check.hpp"

#include <sycl/sycl.hpp>

#include <cstdlib>
#include <optional>

static void increment(sycl::queue &queue, sycl::buffer<int> &counters) {
  queue.submit([&](sycl::handler &cgh) {
    sycl::accessor counts(counters, cgh);
    cgh.parallel_for(counters.get_range(), [=](sycl::id<1> i) { ++counts[i]; });
  });
}

// In reverse order of destruction. The first two are older than any driver.
static struct final_check {
  int counts[1000] = {};

  ~final_check() {
    if (counts[999] != 3)
      std::_Exit(EXIT_FAILURE);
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
  auto *abandoned = new sycl::queue(sycl::property::queue::in_order());
  unsigned *never_freed = sycl::malloc_device<unsigned>(size, *abandoned);
  for (int round = 0; round < 8; ++round)
    abandoned->parallel_for(size, [=](sycl::id<1> i) { never_freed[i] = i; });
}
