// Sub-group queries, shuffles and algorithms, also in a partial last sub-group.
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out

#include "device_array.hpp"

#include <algorithm>

/// Has padding, and a size that is no multiple of a word.
struct odd_sized {
  char tag;
  short numbers[2];
};

struct report {
  unsigned index, count, lane, size, max_size;
  int first, last, left, right, mirrored, swapped, neighbour;
  long long wide;
  odd_sized odd;
  int sum, minimum, inclusive, exclusive, seeded;
  float float_sum;
  bool any, all, none;
};

int value_of(std::size_t global_id) {
  return static_cast<int>(global_id * 37 % 101) - 50;
}

report observe(sycl::sub_group lanes, int value, int *mailboxes) {
  report seen{};
  seen.index = lanes.get_group_linear_id();
  seen.count = lanes.get_group_linear_range();
  seen.lane = lanes.get_local_linear_id();
  seen.size = lanes.get_local_linear_range();
  seen.max_size = lanes.get_max_local_range()[0];
  const unsigned mirror = seen.size - 1 - seen.lane;

  seen.first = sycl::group_broadcast(lanes, value);
  seen.last = sycl::group_broadcast(lanes, value, seen.size - 1);
  seen.left = sycl::shift_group_left(lanes, value, 2);
  seen.right = sycl::shift_group_right(lanes, value);
  seen.swapped = sycl::permute_group_by_xor(lanes, value, 1);
  seen.mirrored = sycl::select_from_group(lanes, value, mirror);
  seen.wide = sycl::select_from_group(lanes, value * 0x100000001LL, mirror);
  seen.odd = sycl::select_from_group(
      lanes,
      odd_sized{static_cast<char>(seen.lane), {1, static_cast<short>(value)}},
      mirror);

  int *own = mailboxes + seen.index * seen.max_size;
  own[seen.lane] = value;
  sycl::group_barrier(lanes);
  seen.neighbour = own[(seen.lane + 1) % seen.size];

  seen.sum = sycl::reduce_over_group(lanes, value, sycl::plus<>());
  seen.minimum =
      sycl::reduce_over_group(lanes, value, -45, sycl::minimum<int>());
  seen.float_sum = sycl::reduce_over_group(lanes, value * 0.5f, sycl::plus<>());
  seen.inclusive =
      sycl::inclusive_scan_over_group(lanes, value, sycl::plus<>());
  seen.exclusive =
      sycl::exclusive_scan_over_group(lanes, value, sycl::plus<>());
  seen.seeded =
      sycl::exclusive_scan_over_group(lanes, value, 1000, sycl::plus<>());
  seen.any = sycl::any_of_group(lanes, value > 45);
  seen.all = sycl::all_of_group(lanes, value > -45);
  seen.none = sycl::none_of_group(lanes, value, [](int x) { return x > 45; });
  return seen;
}

/// `first` is the global id of the sub-group's leader.
void check_collectives(const report &seen, std::size_t first) {
  const auto lane_value = [&](unsigned lane) { return value_of(first + lane); };
  const unsigned lane = seen.lane, mirror = seen.size - 1 - lane;
  CHECK_EQ(seen.first, lane_value(0));
  CHECK_EQ(seen.last, lane_value(seen.size - 1));
  CHECK(lane + 2 >= seen.size || seen.left == lane_value(lane + 2));
  CHECK(lane == 0 || seen.right == lane_value(lane - 1));
  CHECK((lane ^ 1) >= seen.size || seen.swapped == lane_value(lane ^ 1));
  CHECK_EQ(seen.mirrored, lane_value(mirror));
  CHECK_EQ(seen.wide, lane_value(mirror) * 0x100000001LL);
  CHECK_EQ(seen.odd.tag, mirror);
  CHECK_EQ(seen.odd.numbers[1], lane_value(mirror));
  CHECK_EQ(seen.neighbour, lane_value((lane + 1) % seen.size));

  int sum = 0, before = 0, low = 1000, high = -1000;
  for (unsigned i = 0; i < seen.size; ++i) {
    sum += lane_value(i);
    before += i < lane ? lane_value(i) : 0;
    low = std::min(low, lane_value(i));
    high = std::max(high, lane_value(i));
  }
  CHECK_EQ(seen.sum, sum);
  CHECK_EQ(seen.float_sum, sum * 0.5f);
  CHECK_EQ(seen.minimum, std::min(low, -45));
  CHECK_EQ(seen.inclusive, before + lane_value(lane));
  CHECK_EQ(seen.exclusive, before);
  CHECK_EQ(seen.seeded, before + 1000);
  CHECK_EQ(seen.any, high > 45);
  CHECK_EQ(seen.all, low > -45);
  CHECK_EQ(seen.none, high <= 45);
}

void check_group_size(sycl::queue &queue, std::size_t size) {
  test::device_array<report> reports(queue, 3 * size);
  queue.submit([&](sycl::handler &cgh) {
    sycl::local_accessor<int> mailboxes(size, cgh);
    cgh.parallel_for(sycl::nd_range<1>(3 * size, size),
                     [=, out = reports.data()](sycl::nd_item<1> item) {
                       const std::size_t self = item.get_global_id(0);
                       out[self] = observe(item.get_sub_group(), value_of(self),
                                           &mailboxes[0]);
                     });
  });

  std::size_t self = 0;
  for (const report &seen : reports.to_host()) {
    const std::size_t local_id = self % size, width = seen.max_size;
    CHECK_EQ(seen.index, local_id / width);
    CHECK_EQ(seen.lane, local_id % width);
    CHECK_EQ(seen.count, (size + width - 1) / width);
    CHECK_EQ(seen.size, std::min(width, size - seen.index * width));
    check_collectives(seen, self++ - seen.lane);
  }
}

int main() {
  sycl::queue queue;
  for (const std::size_t size : {1, 3, 64, 65, 103, 256})
    check_group_size(queue, size);
}
