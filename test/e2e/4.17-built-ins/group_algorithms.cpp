// Broadcasts, votes, reductions and scans over a work-group of any shape, and
// the joint algorithms over both kinds of group.
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out

#include "device_array.hpp"

#include <algorithm>
#include <limits>

/// x -> scale * x + shift. Composing these is associative but not commutative,
/// and has no known identity.
struct affine {
  unsigned scale, shift;

  static affine of(std::size_t i) {
    return {static_cast<unsigned>(2 * i + 3), static_cast<unsigned>(i)};
  }
  bool operator==(const affine &other) const {
    return scale == other.scale && shift == other.shift;
  }
};

constexpr auto compose = [](affine f, affine g) {
  return affine{f.scale * g.scale, f.shift * g.scale + g.shift};
};

/// So large that the sub-groups must take turns at local memory.
using wide = sycl::marray<int, 300>;

int value_of(std::size_t i) { return static_cast<int>(i * 37 % 101) - 50; }

struct report {
  sycl::float4 lowest;
  affine composed, all_composed;
  long long first;
  int last, chosen, sum, seeded, inclusive, exclusive, wide_sum;
  sycl::half highest;
  signed char wrapped;
  bool any, all, none;
};

/// Is given nothing but the group.
[[gnu::noinline]] report observe(sycl::group<3> g, std::size_t self) {
  const int value = value_of(self);
  report seen{};
  seen.first = sycl::group_broadcast(g, value * 0x100000001LL);
  seen.last = sycl::group_broadcast(g, value, g.get_local_linear_range() - 1);
  seen.chosen =
      sycl::group_broadcast(g, value, sycl::id<3>(g.get_local_range()) / 2);
  seen.sum = sycl::reduce_over_group(g, value, sycl::plus<>());
  seen.seeded = sycl::reduce_over_group(g, static_cast<short>(value), 100000,
                                        sycl::ext::oneapi::plus<int>());
  seen.wrapped =
      sycl::reduce_over_group(g, static_cast<signed char>(100), sycl::plus<>());
  seen.wide_sum = sycl::reduce_over_group(g, wide(value), sycl::plus<>())[299];
  seen.inclusive = sycl::inclusive_scan_over_group(g, value, sycl::plus<>(), 7);
  seen.exclusive = sycl::exclusive_scan_over_group(g, value, sycl::plus<>());
  seen.composed = sycl::inclusive_scan_over_group(g, affine::of(self), compose);
  seen.all_composed = sycl::reduce_over_group(g, affine::of(self), compose);
  seen.lowest = sycl::exclusive_scan_over_group(
      g, sycl::float4(value, -value, 0, 1), sycl::minimum<>());
  seen.highest =
      sycl::reduce_over_group(g, sycl::half(value), sycl::maximum<>());
  seen.any = sycl::any_of_group(g, self % 200 == 70);
  seen.all = sycl::all_of_group(g, self % 200 != 70);
  seen.none = sycl::none_of_group(g, value, [](int x) { return x > 48; });
  return seen;
}

/// `first` numbers the group's leader.
void check_group(const report *reports, std::size_t first,
                 sycl::range<3> shape) {
  const std::size_t size = shape.size();
  const std::size_t middle =
      (shape[0] / 2 * shape[1] + shape[1] / 2) * shape[2] + shape[2] / 2;
  int sum = 0, high = -100;
  bool any = false;
  for (std::size_t i = first; i < first + size; ++i) {
    sum += value_of(i);
    high = std::max(high, value_of(i));
    any = any || i % 200 == 70;
  }

  int before = 0;
  float low = std::numeric_limits<float>::infinity(), negated_low = low;
  affine composed{1, 0};
  for (std::size_t i = first; i < first + size; ++i) {
    const report &seen = reports[i];
    CHECK_EQ(seen.first, value_of(first) * 0x100000001LL);
    CHECK_EQ(seen.last, value_of(first + size - 1));
    CHECK_EQ(seen.chosen, value_of(first + middle));
    CHECK_EQ(seen.sum, sum);
    CHECK_EQ(seen.seeded, sum + 100000);
    CHECK_EQ(seen.wrapped, 100 * size);
    CHECK_EQ(seen.wide_sum, sum);
    CHECK_EQ(static_cast<float>(seen.highest), high);
    CHECK(seen.any == any && seen.all == !any && seen.none == (high <= 48));

    CHECK_EQ(seen.exclusive, before);
    CHECK_EQ(seen.lowest[0], low);
    CHECK_EQ(seen.lowest[1], negated_low);
    before += value_of(i);
    low = std::min<float>(low, value_of(i));
    negated_low = std::min<float>(negated_low, -value_of(i));
    composed = compose(composed, affine::of(i));
    CHECK_EQ(seen.inclusive, before + 7);
    CHECK(seen.composed == composed);
    CHECK(seen.all_composed == reports[first + size - 1].composed);
  }
}

void check_over_group(sycl::queue &queue, sycl::range<3> shape) {
  const sycl::range<3> groups{2, 1, 2};
  test::device_array<report> reports(queue, groups.size() * shape.size());
  queue.parallel_for(sycl::nd_range(groups * shape, shape),
                     [out = reports.data()](sycl::nd_item<3> item) {
                       const sycl::group<3> g = item.get_group();
                       const std::size_t self = g.get_group_linear_id() *
                                                    g.get_local_linear_range() +
                                                g.get_local_linear_id();
                       out[self] = observe(g, self);
                     });
  const std::vector<report> seen = reports.to_host();
  for (std::size_t group = 0; group < groups.size(); ++group)
    check_group(seen.data(), group * shape.size(), shape);
}

/// A collective in a loop must leave the user's local memory alone, and must
/// not disturb the one before it.
void check_largest_group(sycl::queue &queue) {
  const std::size_t size = std::min<std::size_t>(
      queue.get_device().get_info<sycl::info::device::max_work_group_size>(),
      1024);
  test::device_array<std::size_t> results(queue, size);
  queue.submit([&](sycl::handler &cgh) {
    const sycl::local_accessor<unsigned> own(size, cgh);
    cgh.parallel_for(sycl::nd_range<1>(size, size),
                     [=, out = results.data()](sycl::nd_item<1> item) {
                       const std::size_t self = item.get_local_id(0);
                       own[self] = 0;
                       for (unsigned round = 1; round <= 10; ++round)
                         own[self] += sycl::exclusive_scan_over_group(
                             item.get_group(), round, sycl::plus<>());
                       out[self] = own[self];
                     });
  });
  results.check([](std::size_t i) { return 55 * i; });
}

struct joint_report {
  long long seeded;
  int sum, lowest;
  bool any, all, none, ends_agree;
};

struct joint_job {
  std::size_t count;
  int *values;
  long long *inclusive;
  affine *composed;
  joint_report *reports;

  template <class Group>
  void run(Group g) const {
    // No barrier separates this from the algorithms.
    for (std::size_t i = g.get_local_linear_id(); i < count;
         i += g.get_local_linear_range()) {
      values[count - 1 - i] = value_of(count - 1 - i);
      composed[count - 1 - i] = affine::of(count - 1 - i);
    }
    const sycl::raw_global_ptr<const int> first(values), last(values + count);
    const auto is_high = [](int x) { return x == 50; };
    joint_report &seen = reports[g.get_local_linear_id()];
    seen.sum = sycl::joint_reduce(g, first, last, sycl::plus<>());
    seen.seeded = sycl::joint_reduce(g, first, last, 1LL << 40, sycl::plus<>());
    seen.lowest = sycl::joint_reduce(
        g, first, last, 0, [](int a, int b) { return a < b ? a : b; });
    seen.any = sycl::joint_any_of(g, first, last, is_high);
    seen.none = sycl::joint_none_of(g, first, last, is_high);
    seen.all = sycl::joint_all_of(g, first, last, [](int x) { return x < 50; });
    seen.ends_agree =
        sycl::joint_inclusive_scan(g, first, last, inclusive, sycl::plus<>(),
                                   1LL << 40) == inclusive + count;
    sycl::joint_inclusive_scan(g, composed, composed + count, composed,
                               compose);
    sycl::joint_exclusive_scan(g, values, values + count, values,
                               sycl::plus<>());
  }
};

void check_joint(sycl::queue &queue, std::size_t size, std::size_t count,
                 bool in_sub_group) {
  test::device_array<int> values(queue, count + 1, -1);
  test::device_array<long long> inclusive(queue, count + 1, -1);
  test::device_array<affine> composed(queue, count + 1);
  test::device_array<joint_report> reports(queue, size);
  const joint_job job{count, values.data(), inclusive.data(), composed.data(),
                      reports.data()};
  queue.parallel_for(sycl::nd_range<1>(size, size), [=](sycl::nd_item<1> item) {
    if (!in_sub_group)
      job.run(item.get_group());
    else if (item.get_sub_group().get_group_linear_id() == 0)
      job.run(item.get_sub_group());
  });

  std::vector<int> before{0};
  const std::vector<affine> maps = composed.to_host();
  affine so_far{1, 0};
  int lowest = 0;
  bool any = false;
  for (std::size_t i = 0; i < count; ++i) {
    before.push_back(before.back() + value_of(i));
    lowest = std::min(lowest, value_of(i));
    any = any || value_of(i) == 50;
    so_far = compose(so_far, affine::of(i));
    CHECK(maps[i] == so_far);
  }
  values.check([&](std::size_t i) { return i < count ? before[i] : -1; });
  inclusive.check([&](std::size_t i) {
    return i < count ? (1LL << 40) + before[i + 1] : -1;
  });

  std::vector<joint_report> all_seen = reports.to_host();
  // No sub-group is narrower than this.
  all_seen.resize(in_sub_group ? std::min<std::size_t>(size, 4) : size);
  for (const joint_report &seen : all_seen) {
    CHECK_EQ(seen.sum, before.back());
    CHECK_EQ(seen.seeded, (1LL << 40) + before.back());
    CHECK_EQ(seen.lowest, lowest);
    CHECK(seen.any == any && seen.none == !any && seen.all == !any);
    CHECK(seen.ends_agree);
  }
}

int main() {
  sycl::queue queue;
  for (const sycl::range<3> shape : {sycl::range{1, 1, 1},
                                     {1, 1, 3},
                                     {1, 1, 64},
                                     {1, 1, 103},
                                     {3, 5, 7},
                                     {4, 32, 2}})
    check_over_group(queue, shape);
  check_largest_group(queue);
  for (const bool in_sub_group : {false, true})
    for (const std::size_t size : {1, 3, 100})
      for (const std::size_t count : {0, 1, 5, 100, 1003})
        check_joint(queue, size, count, in_sub_group);
}
