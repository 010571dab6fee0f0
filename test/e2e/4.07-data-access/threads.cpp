// Threads that share one buffer lose no write, whether they use a queue of
// their own, a shared one or a host accessor.

// RUN: %{build} %if windows %{ -femulated-tls %} -o %t.out
// RUN: %{run} %t.out

#include "check.hpp"

#include <sycl/sycl.hpp>

#include <future>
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

/// An accessor that has ended no longer keeps its buffer from being written
/// back, though its thread is still busy with the commands that it held back.
static void check_ended_accessor(bool is_through_part) {
  sycl::queue first, second;
  // Only the native CPU runs a kernel on the thread that lets it start.
  const bool stalls =
      first.get_backend() == sycl::backend::ext_oneapi_native_cpu;
  auto *goes_on = sycl::malloc_host<volatile int>(1, second);
  *goes_on = !stalls;
  std::promise<void> has_access, has_submitted;
  std::thread other;
  int result = 0;
  {
    sycl::buffer<int> counter(1);
    counter.set_final_data(&result);
    other = std::thread([&] {
      const sycl::id<1> start(0);
      auto count = (is_through_part
                        ? sycl::buffer<int>(counter, start, counter.get_range())
                        : counter)
                       .get_host_access();
      count[0] = 5;
      has_access.set_value();
      has_submitted.get_future().wait();
    });
    has_access.get_future().wait();
    sycl::event counted = first.submit([&](sycl::handler &cgh) {
      sycl::accessor count(counter, cgh);
      cgh.single_task([=] { ++count[0]; });
    });
    second.single_task(counted, [=] {
      while (!*goes_on)
        continue;
    });
    has_submitted.set_value();
    counted.wait();
  }
  const int written_back = result;
  *goes_on = true;
  other.join();
  second.wait();
  sycl::free(const_cast<int *>(goes_on), second);
  CHECK_EQ(written_back, 6);
}

int main() {
  check_ended_accessor(/*is_through_part=*/false);
  check_ended_accessor(/*is_through_part=*/true);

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
