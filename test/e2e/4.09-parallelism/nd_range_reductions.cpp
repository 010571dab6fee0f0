// Reductions over an nd_range, for any group size, beside the kernel's own
// local memory, barriers and early returns.
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
// RUN: %{build} -O0 -o %t.O0.out
// RUN: %{run} %t.O0.out

#include "device_array.hpp"

#include <algorithm>

constexpr sycl::property::reduction::initialize_to_identity from_identity;

template <int Dimensions>
void check_shape(sycl::queue &queue, sycl::nd_range<Dimensions> space) {
  const std::size_t size = space.get_global_range().size(),
                    group_size = space.get_local_range().size();
  test::device_array<long> results(queue, 2, -5);
  queue.submit([&](sycl::handler &cgh) {
    // Its odd size leaves the next free byte misaligned.
    sycl::local_accessor<unsigned char> local(group_size | 1, cgh);
    cgh.parallel_for(
        space, sycl::reduction(results.data(), sycl::plus<>(), from_identity),
        sycl::reduction(results.data() + 1,
                        [](long a, long b) { return std::max(a, b); }),
        [=](sycl::nd_item<Dimensions> item, auto &sum, auto &largest) {
          const std::size_t self = item.get_local_linear_id();
          local[self] = self % 251;
          item.barrier();
          largest.combine(item.get_global_linear_id());
          if (self % 3 == 1)
            return;
          sum += 1 + local[group_size - 1 - self];
        });
  });

  long group_sum = 0;
  for (std::size_t self = 0; self < group_size; ++self)
    group_sum += self % 3 == 1 ? 0 : 1 + (group_size - 1 - self) % 251;
  const std::vector<long> seen = results.to_host();
  CHECK_EQ(seen[0], group_sum * (size / group_size));
  CHECK_EQ(seen[1], size == 0 ? -5 : static_cast<long>(size) - 1);
}

/// So large that the sub-groups take turns at the local scratch memory.
struct histogram {
  int bins[24];

  friend histogram operator+(histogram a, const histogram &b) {
    for (int i = 0; i < 24; ++i)
      a.bins[i] += b.bins[i];
    return a;
  }
};

void check_large_type(sycl::queue &queue) {
  constexpr std::size_t size = 24 * 250;
  test::device_array<histogram> result(queue, 1);
  queue.parallel_for(
      sycl::nd_range<1>(size, 250),
      sycl::reduction(result.data(), histogram{}, sycl::plus<>()),
      [](sycl::nd_item<1> item, auto &total) {
        const int bin = item.get_global_id(0) % 24;
        histogram one = total.identity();
        one.bins[bin] = bin;
        total += one;
      });
  const histogram seen = result.to_host()[0];
  for (int bin = 0; bin < 24; ++bin)
    CHECK_EQ(seen.bins[bin], 250 * bin);
}

int main() {
  sycl::queue queue;
  const int largest =
      queue.get_device().get_info<sycl::info::device::max_work_group_size>();
  for (const std::size_t group_size : {1, 7, 64, 101, largest})
    for (const std::size_t groups : {0, 1, 301})
      check_shape<1>(queue, {groups * group_size, group_size});
  check_shape<2>(queue, {{15, 91}, {5, 13}});
  check_shape<3>(queue, {{8, 9, 10}, {2, 3, 5}});
  check_large_type(queue);
}
