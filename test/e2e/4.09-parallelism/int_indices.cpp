// Kernels that make an `int` of an id are right with and without an offset, at
// sizes that leave a tail, and for ids that do not fit.
// RUN: %{build} -Wno-deprecated-declarations -o %t.out
// RUN: %{run} %t.out

#include "device_array.hpp"

namespace {

constexpr std::size_t size = 1003;

void check_range(sycl::queue &queue, std::size_t offset) {
  test::device_array<long long> seen(queue, size + 1, -1);
  queue.submit([&](sycl::handler &cgh) {
    cgh.parallel_for(sycl::range<1>(size), sycl::id<1>(offset),
                     [=, out = seen.data()](sycl::item<1> item) {
                       int i = item.get_id(0) - offset;
                       out[i] = static_cast<int>(item.get_id(0));
                     });
  });
  seen.check([=](std::size_t i) {
    return i < size ? static_cast<int>(offset + i) : -1;
  });
}

/// The first indices are negative.
void check_groups(sycl::queue &queue) {
  constexpr std::size_t before = 21;
  test::device_array<int> seen(queue, size);
  queue.parallel_for(sycl::nd_range<1>(size, 59),
                     [middle = seen.data() + before](sycl::nd_item<1> item) {
                       int i = item.get_group(0) * item.get_local_range(0) +
                               item.get_local_id(0) - before;
                       middle[i] = i;
                     });
  seen.check([](std::size_t i) { return i - before; });
}

} // namespace

int main() {
  sycl::queue queue;
  check_range(queue, 0);
  check_range(queue, 5);
  check_range(queue, (std::size_t{1} << 31) - 101);
  check_groups(queue);
}
