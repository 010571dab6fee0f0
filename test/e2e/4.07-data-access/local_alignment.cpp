// Local memory is aligned for its elements, whatever its size.
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out

#include "device_array.hpp"

#include <cstdint>

struct alignas(128) line {
  char bytes[128];
};

int main() {
  sycl::queue queue;
  test::device_array<std::uintptr_t> address(queue, 1, 1);
  const std::size_t most =
      queue.get_device().get_info<sycl::info::device::local_mem_size>() -
      sizeof(line);
  for (std::size_t rest : {most / 2, most, most - 16, std::size_t{48}}) {
    queue.submit([&](sycl::handler &cgh) {
      const sycl::local_accessor<line> lines(1, cgh);
      const sycl::local_accessor<char> others(rest, cgh);
      // The host looks, since a compiler takes the alignment for granted.
      cgh.parallel_for(sycl::nd_range<1>(1, 1),
                       [=, out = address.data()](sycl::nd_item<1>) {
                         others[0] = 0;
                         *out = reinterpret_cast<std::uintptr_t>(&lines[0]);
                       });
    });
    CHECK_EQ(address.to_host()[0] % alignof(line), 0);
  }
}
