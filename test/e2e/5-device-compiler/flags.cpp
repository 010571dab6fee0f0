// Compressed images run, and -fsycl-id-queries-fit-in-int refuses larger ids.

// RUN: %{build} --offload-compress -fsycl-id-queries-fit-in-int -o %t.out
// RUN: %{run} %t.out

#include "device_array.hpp"
#include "thrown.hpp"

#include <sycl/sycl.hpp>

#include <climits>

int main() {
  sycl::queue queue(sycl::property::queue::in_order{});
  test::device_array<int> data(queue, 100);
  auto number = [cells = data.data()](sycl::item<2> item) {
    cells[item.get_linear_id()] = static_cast<int>(item[0] + item[1]);
  };
  queue.parallel_for(sycl::range<2>(10, 10), number);
  data.check([](std::size_t i) { return i / 10 + i % 10; });

  const char *cure = "-fno-sycl-id-queries-fit-in-int";
  test::check_throws(sycl::errc::nd_range, cure, [&] {
    queue.parallel_for(sycl::range<2>(1 << 16, 1 << 15), number);
  });
  test::check_throws(sycl::errc::nd_range, cure, [&] {
    queue.submit([&](sycl::handler &cgh) {
      cgh.parallel_for(sycl::range<2>(1, 2), sycl::id<2>(0, INT_MAX), number);
    });
  });
}
