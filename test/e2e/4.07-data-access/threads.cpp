// Threads that share one buffer lose no write, whether they use a queue of
// their own, a shared one or a host accessor.

// RUN: %{build} -o %t.out
// RUN: %{run} %t.out

#include "check.hpp"

#include <sycl/sycl.hpp>

#include <thread>
#include <vector>

constexpr int thread_count = 4;
constexpr int rounds = 50;

static void count(sycl::queue queue, sycl::buffer<int> counters, int thread) {
  for (int round = 0; round < rounds; ++round) {
    if (round % thread_count == thread) {
      sycl::host_accessor counts(counters);
      for (int &each : counts)
        ++each;
      continue;
    }
    queue.submit([&](sycl::handler &cgh) {
      sycl::accessor counts(counters, cgh);
      cgh.parallel_for(counts.size(), [=](sycl::id<1> i) { ++counts[i]; });
    });
    if (round % 5 == 0) {
      sycl::host_accessor counts(counters, sycl::read_only);
      CHECK_EQ(counts[0], counts[counts.size() - 1]);
    }
  }
}

int main() {
  std::vector<int> counts(1000);
  {
    sycl::buffer counters(counts);
    sycl::queue shared{sycl::property::queue::in_order()};
    std::vector<std::thread> threads;
    threads.reserve(thread_count);
    for (int i = 0; i < thread_count; ++i)
      threads.emplace_back(count, i < 2 ? shared : sycl::queue(), counters, i);
    for (std::thread &each : threads)
      each.join();
  }
  CHECK(counts == std::vector<int>(1000, thread_count * rounds));
}
