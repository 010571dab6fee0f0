// A work_group_static is one object for each work-group, wherever it is
// declared.
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
// RUN: %{build} -O0 -g -o %t.O0.out
// RUN: %{run} %t.O0.out

#include "device_array.hpp"

namespace syclexp = sycl::ext::oneapi::experimental;

static_assert(SYCL_EXT_ONEAPI_WORK_GROUP_STATIC == 1);

constexpr int groups = 300, size = 48;

static syclexp::work_group_static<int> group_number;

struct table {
  static inline syclexp::work_group_static<int[size]> entries;
};

[[gnu::noinline]] static int &lasting(int index) {
  static syclexp::work_group_static<sycl::int4> cells;
  return (*&cells)[index];
}

[[gnu::noinline]] static int mirror(sycl::nd_item<1> item, int value) {
  syclexp::work_group_static<int[size]> tile;
  tile[item.get_local_id(0)] = value;
  item.barrier();
  return tile[size - 1 - item.get_local_id(0)];
}

static void check_nd_range(sycl::queue &queue) {
  test::device_array<int> results(queue, groups * size);
  queue.parallel_for(sycl::nd_range<1>(groups * size, size),
                     [out = results.data()](sycl::nd_item<1> item) {
                       const int self = item.get_local_id(0);
                       if (self == 5)
                         group_number = item.get_group(0);
                       if (self < 4)
                         lasting(self) = self;
                       table::entries[self] = self * 10;
                       const int opposite = mirror(item, self);
                       out[item.get_global_id(0)] = group_number * 1000 +
                                                    table::entries[opposite] +
                                                    lasting(self % 4);
                     });
  results.check([](int i) {
    return i / size * 1000 + (size - 1 - i % size) * 10 + i % 4;
  });
}

static void check_hierarchical(sycl::queue &queue) {
  test::device_array<int> results(queue, groups * size);
  queue.submit([out = results.data()](sycl::handler &cgh) {
    cgh.parallel_for_work_group(
        sycl::range(groups), sycl::range(size), [=](sycl::group<1> g) {
          syclexp::work_group_static<int> factor;
          factor = 3;
          group_number = g[0];
          g.parallel_for_work_item([&](sycl::h_item<1> item) {
            out[item.get_global_id(0)] = group_number * factor;
          });
        });
  });
  results.check([](int i) { return i / size * 3; });
}

int main() {
  sycl::queue queue;
  check_nd_range(queue);
  check_hierarchical(queue);
}
