// Events and in-order queues order commands, across queues and threads.

// RUN: %{build} -o %t.out
// RUN: %{run} %t.out

#include "check.hpp"
#include "device_array.hpp"

#include <sycl/sycl.hpp>

#include <thread>
#include <vector>

constexpr std::size_t size = 1 << 18;

/// Steps do not commute, so any other order gives another result.
struct step {
  unsigned *values;
  unsigned term;

  void operator()(sycl::id<1> i) const { values[i] = values[i] * 3 + term; }
};

static unsigned after_steps(unsigned count) {
  unsigned value = 0;
  for (unsigned term = 0; term < count; ++term)
    value = value * 3 + term;
  return value;
}

static void check_dependency_forms(sycl::queue &a, sycl::queue &b) {
  test::device_array<unsigned> array(a, size, 7);
  unsigned *values = array.data();
  sycl::event last = b.memset(values, 0, size * sizeof *values);
  last = a.parallel_for(size, last, step{values, 0});
  last = b.parallel_for({size}, {last, sycl::event()}, step{values, 1});
  last = a.parallel_for(sycl::range(size), std::vector{last}, step{values, 2});
  last = b.submit([&](sycl::handler &cgh) { cgh.depends_on(last); });
  last = a.submit([&](sycl::handler &cgh) {
    cgh.depends_on({last});
    cgh.parallel_for(size, step{values, 3});
  });
  last = b.parallel_for(
      sycl::nd_range<1>(size, 64), last,
      [=](sycl::nd_item<1> item) { step{values, 4}(item.get_global_id()); });
  last = a.single_task(last, [=] { values[size - 1] += 1; });

  std::vector<unsigned> result(size);
  last = b.copy(values, result.data(), size, last);
  while (last.get_info<sycl::info::event::command_execution_status>() !=
         sycl::info::event_command_status::complete)
    std::this_thread::yield();
  CHECK_EQ(result.front(), after_steps(5));
  CHECK_EQ(result.back(), after_steps(5) + 1);
}

static void check_threads_share_a_queue(sycl::queue &ordered) {
  auto submit_steps = [&] {
    test::device_array<unsigned> array(ordered, 1000);
    std::vector<sycl::event> events;
    events.reserve(50);
    for (unsigned term = 0; term < 50; ++term)
      events.push_back(ordered.parallel_for(1000, step{array.data(), term}));
    events[10].wait();
    sycl::event::wait_and_throw(events);
    array.check([](std::size_t) { return after_steps(50); });
  };
  std::thread other(submit_steps);
  submit_steps();
  other.join();
}

static void check_profiling(const sycl::device &dev) {
  namespace when = sycl::info::event_profiling;
  sycl::queue timed(dev, {sycl::property::queue::enable_profiling(),
                          sycl::property::queue::in_order()});
  test::device_array<unsigned> array(timed, size);
  sycl::event event = timed.parallel_for(size, step{array.data(), 1});
  auto start = event.get_profiling_info<when::command_start>();
  CHECK(event.get_profiling_info<when::command_submit>() <= start);
  CHECK(start < event.get_profiling_info<when::command_end>());
}

int main() {
  sycl::queue unordered;
  sycl::queue second;
  sycl::queue ordered{sycl::property::queue::in_order()};
  check_dependency_forms(unordered, second);
  check_dependency_forms(ordered, unordered);
  CHECK(sycl::event() != sycl::event());
  check_threads_share_a_queue(ordered);
  check_profiling(ordered.get_device());
}
