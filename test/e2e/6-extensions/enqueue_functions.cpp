// Each enqueue function takes a queue or a handler.

// RUN: %{build} -o %t.out
// RUN: %{run} %t.out

#include "check.hpp"
#include "device_array.hpp"

#include <sycl/sycl.hpp>

#include <vector>

namespace syclex = sycl::ext::oneapi::experimental;

static_assert(SYCL_EXT_ONEAPI_ENQUEUE_FUNCTIONS &&
              SYCL_EXT_ONEAPI_ENQUEUE_BARRIER);

constexpr std::size_t size = 64;

struct add_index {
  int *values;

  template <int Dimensions>
  void operator()(sycl::item<Dimensions> item) const {
    values[item.get_linear_id()] += item.get_linear_id();
  }
};

int main() {
  // The barriers alone order the commands.
  sycl::queue queue(sycl::ext::oneapi::property::queue::priority_high{});
  test::device_array<int> first(queue, size);
  test::device_array<int> second(queue, size, -1);
  test::device_array<int> total(queue, 1);
  int *a = first.data();
  int *b = second.data();

  syclex::fill(queue, a, 5, size);
  syclex::memset(queue, b, 0, size * sizeof *b);
  syclex::prefetch(queue, a, size * sizeof *a);
  syclex::mem_advise(queue, a, size * sizeof *a, 0);
  syclex::barrier(queue);
  syclex::parallel_for(queue, size, add_index{a});
  syclex::submit(queue, [](sycl::handler &cgh) { syclex::barrier(cgh); });
  sycl::event added = syclex::submit_with_event(queue, [&](sycl::handler &cgh) {
    syclex::parallel_for(cgh, syclex::launch_config(sycl::range(8, 8)),
                         add_index{a});
  });
  syclex::partial_barrier(queue, {added});
  syclex::copy(queue, a, b, size);
  syclex::barrier(queue);

  syclex::submit(queue, syclex::properties{}, [&](sycl::handler &cgh) {
    sycl::local_accessor<int> tile(16, cgh);
    syclex::nd_launch<class reverse_and_sum>(
        cgh, syclex::launch_config(sycl::nd_range<1>(size, 16)),
        [=](sycl::nd_item<1> item, auto &sum) {
          std::size_t i = item.get_local_id(0);
          tile[i] = b[item.get_global_id(0)];
          item.barrier();
          b[item.get_global_id(0)] = tile[15 - i];
          sum += tile[i];
        },
        sycl::reduction(total.data(), sycl::plus<>()));
  });
  syclex::single_task<class mark>(queue, [=] { a[0] = -3; });
  syclex::barrier(queue);
  std::vector<int> result(size);
  syclex::memcpy(queue, result.data(), a, size * sizeof *a);

  second.check([](std::size_t i) { return 5 + 2 * (i ^ 15); });
  total.check([](std::size_t) { return 5 * size + size * (size - 1); });
  CHECK(result[0] == -3 && result[size - 1] == 5 + 2 * 63);
  CHECK(queue.ext_oneapi_empty());
}
