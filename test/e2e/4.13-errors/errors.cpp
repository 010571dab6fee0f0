// Misuse throws at submission, with the values at fault, and the queue goes on.

// RUN: %{build} -o %t.out
// RUN: %{run} %t.out

#include "check.hpp"
#include "device_array.hpp"
#include "thrown.hpp"

#include <sycl/sycl.hpp>

#include <string>

using sycl::errc;
using test::check_throws;

static void launch_groups(sycl::queue &queue, sycl::nd_range<2> space,
                          std::size_t local_bytes = 1) {
  queue.submit([&](sycl::handler &cgh) {
    sycl::local_accessor<char> local(local_bytes, cgh);
    cgh.parallel_for(space, [=](sycl::nd_item<2> item) {
      if (item.get_local_linear_id() == 0)
        local[local.size() - 1] = 1;
    });
  });
}

static void check_launches(sycl::queue &queue) {
  namespace info = sycl::info::device;
  std::size_t limit = queue.get_device().get_info<info::max_work_group_size>();
  std::size_t bytes = queue.get_device().get_info<info::local_mem_size>();
  check_throws(errc::nd_range, "{4, 10} is not a multiple",
               [&] { launch_groups(queue, {{4, 10}, {2, 4}}); });
  check_throws(errc::nd_range, "allows " + std::to_string(limit),
               [&] { launch_groups(queue, {{2, limit}, {2, limit}}); });
  check_throws(errc::memory_allocation, std::to_string(bytes + 1),
               [&] { launch_groups(queue, {{1, 1}, {1, 1}}, bytes + 1); });
  launch_groups(queue, {{1, 1}, {1, 1}}, bytes);

  check_throws(errc::kernel_argument, "local_accessor", [&] {
    queue.submit([](sycl::handler &cgh) {
      sycl::local_accessor<int> local(1, cgh);
      cgh.single_task([=] { local[0] = 1; });
    });
  });
  check_throws(errc::kernel_argument, "local_accessor", [&] {
    queue.submit([](sycl::handler &cgh) {
      std::array<sycl::local_accessor<int>, 1> nested = {{{1, cgh}}};
      cgh.parallel_for(4, [nested](sycl::id<1>) { (void)nested; });
    });
  });

  // One that the kernel does not capture does no harm.
  test::device_array<int> cells(queue, 4);
  queue.submit([data = cells.data()](sycl::handler &cgh) {
    sycl::local_accessor<int> unused(1, cgh);
    cgh.parallel_for(4, [=](sycl::id<1> i) { data[i] = 7; });
  });
  queue.wait();
  cells.check([](std::size_t) { return 7; });
}

static void check_memory(sycl::queue &queue, int *values) {
  check_throws(errc::invalid, "at most one", [&] {
    queue.submit([&](sycl::handler &cgh) {
      cgh.fill(values, 1, 1);
      cgh.fill(values, 2, 1);
    });
  });
  check_throws(errc::invalid, "null pointer",
               [&] { queue.memcpy(values, nullptr, 4); });
  check_throws(errc::invalid, "no USM allocation",
               [&] { sycl::free(values + 1, queue); });
  check_throws(errc::invalid, "enable_profiling", [&] {
    queue.memcpy(nullptr, nullptr, 0)
        .get_profiling_info<sycl::info::event_profiling::command_end>();
  });

  sycl::buffer<int> data(8);
  check_throws(errc::invalid, "4 elements from offset 5",
               [&] { data.get_host_access(sycl::range(4), sycl::id(5)); });
  check_throws(errc::invalid, "no_init",
               [&] { data.get_host_access(sycl::read_only, sycl::no_init); });
  check_throws(errc::invalid, "32 bytes to an accessor that covers 16", [&] {
    queue.submit([&](sycl::handler &cgh) {
      cgh.copy(data.get_access(cgh), data.get_access(cgh, sycl::range(4)));
    });
  });
  check_throws(errc::memory_allocation, "address space",
               [] { sycl::buffer<int, 2>({1ULL << 40, 1ULL << 40}); });
}

int main() {
  sycl::queue queue(sycl::async_handler{
      [](const sycl::exception_list &errors) { CHECK_EQ(errors.size(), 0); }});
  test::device_array<int> array(queue, 2, 5);
  int *values = array.data();
  check_launches(queue);
  check_memory(queue, values);
  check_throws(errc::invalid, "has no context",
               [] { sycl::exception(errc::build).get_context(); });
  queue.single_task([=] { values[1] = 6; });
  array.check([](std::size_t i) { return 5 + i; });
}
