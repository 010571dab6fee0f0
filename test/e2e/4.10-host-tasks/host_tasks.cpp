// A host task runs between the commands that it is ordered with, and never
// holds up a submission.

// RUN: %{build} %if windows %{ -femulated-tls %} -o %t.out
// RUN: %{run} %t.out

#include "check.hpp"
#include "device_array.hpp"

#include <sycl/sycl.hpp>

#include <future>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

constexpr std::size_t size = 1000;

template <class Task>
static sycl::event run_on_host(sycl::queue &queue, Task task,
                               const sycl::event &after = {}) {
  return queue.submit([&](sycl::handler &cgh) {
    cgh.depends_on(after);
    cgh.host_task(std::move(task));
  });
}

static void check_buffers_order_it(sycl::queue &queue) {
  sycl::buffer<int> data(size);
  auto step = [&](int term) {
    queue.submit([&](sycl::handler &cgh) {
      sycl::accessor values(data, cgh);
      cgh.parallel_for(size, [=](sycl::id<1> i) {
        values[i] = term == 0 ? i[0] : values[i] * 3 + term;
      });
    });
  };
  step(0);
  queue.submit([&](sycl::handler &cgh) {
    sycl::accessor values(data, cgh, sycl::read_write_host_task);
    cgh.host_task([=] {
      for (int &each : values)
        each = each * 3 + 1;
    });
  });
  step(2);
  sycl::host_accessor result(data, sycl::read_only);
  for (std::size_t i = 0; i < size; ++i)
    CHECK_EQ(result[i], (i * 3 + 1) * 3 + 2);
}

/// As programs written for DPC++ have them.
static void check_device_accessors(sycl::queue &queue) {
  sycl::buffer<int> data(size);
  sycl::accessor second(data, sycl::range(1), sycl::id(1));
  queue.submit([&](sycl::handler &cgh) { cgh.fill(data.get_access(cgh), 4); });
  queue.submit([&](sycl::handler &cgh) {
    auto values = data.get_access<sycl::access::mode::read_write>(cgh);
    cgh.require(second);
    cgh.host_task([=] { second[0] += values[0]++; });
  });
  sycl::host_accessor result(data, sycl::read_only);
  CHECK(result[0] == 5 && result[1] == 8 && result[2] == 4);
}

static void check_captured_buffer_is_written_back(sycl::queue &queue) {
  std::vector<int> numbers(1 << 22);
  std::promise<void> scope_ended;
  {
    sycl::buffer data(numbers);
    run_on_host(queue, [&, data] { scope_ended.get_future().wait(); });
    queue.ext_oneapi_submit_barrier();
    queue.submit(
        [&](sycl::handler &cgh) { cgh.fill(data.get_access(cgh), 7); });
  }
  scope_ended.set_value();
  queue.wait();
  CHECK_EQ(numbers.back(), 7);
}

static void check_submission_goes_on(sycl::queue &queue) {
  test::device_array<int> array(queue, size, 1);
  int *values = array.data();
  std::vector<int> staged(size);
  std::promise<int> later;
  // A future cannot be copied.
  sycl::event waiting =
      run_on_host(queue, [&, term = later.get_future()]() mutable {
        staged.assign(size, term.get());
      });
  sycl::event copied = queue.copy(staged.data(), values, size, waiting);
  sycl::event added =
      queue.parallel_for(size, copied, [=](sycl::id<1> i) { values[i] += i; });
  CHECK(added.get_info<sycl::info::event::command_execution_status>() !=
        sycl::info::event_command_status::complete);
  CHECK(!queue.ext_oneapi_empty());
  later.set_value(40);
  array.check([](std::size_t i) { return 40 + i; });
}

static void check_barrier_follows_it(sycl::queue &queue) {
  std::promise<void> later;
  std::string order;
  run_on_host(queue, [&] {
    later.get_future().wait();
    order += 'a';
  });
  queue.ext_oneapi_submit_barrier();
  sycl::event last = run_on_host(queue, [&] { order += 'b'; });
  later.set_value();
  last.wait();
  CHECK(order == "ab");
}

static void check_errors_are_asynchronous() {
  std::string reported;
  sycl::queue queue([&](const sycl::exception_list &errors) {
    for (const std::exception_ptr &each : errors)
      try {
        std::rethrow_exception(each);
      } catch (const std::runtime_error &error) {
        reported += error.what();
      }
  });
  bool went_on = false;
  sycl::event failed =
      run_on_host(queue, [] { throw std::runtime_error("lost"); });
  run_on_host(queue, [&] { went_on = true; }, failed);
  queue.wait();
  CHECK(went_on && reported.empty());
  queue.throw_asynchronous();
  queue.wait_and_throw();
  CHECK(reported == "lost");
}

static void check_profiling_and_captures() {
  namespace when = sycl::info::event_profiling;
  sycl::queue timed{sycl::property::queue::enable_profiling()};
  auto seen = std::make_shared<sycl::backend>();
  sycl::event event =
      run_on_host(timed, [seen](const sycl::interop_handle &handle) {
        *seen = handle.get_backend();
      });
  event.wait();
  CHECK(*seen == timed.get_backend());
  CHECK_EQ(seen.use_count(), 1);
  auto start = event.get_profiling_info<when::command_start>();
  CHECK(event.get_profiling_info<when::command_submit>() <= start);
  CHECK(start <= event.get_profiling_info<when::command_end>());
}

int main() {
  for (sycl::queue queue :
       {sycl::queue(), sycl::queue(sycl::property::queue::in_order())}) {
    check_buffers_order_it(queue);
    check_device_accessors(queue);
    check_captured_buffer_is_written_back(queue);
    check_submission_goes_on(queue);
    check_barrier_follows_it(queue);
  }
  check_errors_are_asynchronous();
  check_profiling_and_captures();
}
