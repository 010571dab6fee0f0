// In parallel_for_work_group, the outer code runs once for each group and its
// variables are the group's. Asynchronous copies work there and in an nd_range.
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
// RUN: %{build} -O0 -o %t.O0.out
// RUN: %{run} %t.O0.out

#include "device_array.hpp"
#include "thrown.hpp"

constexpr int groups = 9, size = 70;

struct tally {
  int value = 5;
};

/// Sums `values` in a tree. Parallel regions may stand in any function.
[[gnu::noinline]] int sum_in_place(const sycl::group<1> &g, int *values,
                                   int count) {
  while (count > 1) {
    const int upper = (count + 1) / 2;
    g.parallel_for_work_item(count - upper, [&](sycl::h_item<1> item) {
      values[item.get_local_id(0)] += values[upper + item.get_local_id(0)];
    });
    count = upper;
  }
  return values[0];
}

void check_scopes(sycl::queue &queue) {
  test::device_array<int> visits(queue, groups), results(queue, groups * size);
  const int weights[] = {1, 2, 3};
  queue.submit([&](sycl::handler &cgh) {
    cgh.parallel_for_work_group<class scopes>(
        sycl::range<1>(groups), sycl::range<1>(size),
        [=, visited = visits.data(), out = results.data()](sycl::group<1> g) {
          const int index = g.get_group_id(0);
          ++visited[index];
          if (index == 4)
            return;

          int shared[size];
          int from_last = 0;
          sycl::private_memory<tally> own(g);
          sycl::private_memory<int[2]> pair(g);
          // Groups take different paths, and go round different numbers of
          // times.
          for (int round = 0; round < index; ++round)
            if (round % 2 == 0)
              g.parallel_for_work_item([&](sycl::h_item<1> item) {
                own(item).value += round + weights[item.get_local_id(0) % 3];
              });
          g.parallel_for_work_item([&](sycl::h_item<1> item) {
            const int self = item.get_local_id(0);
            shared[self] = pair(item)[1] = self;
            if (self == size - 1)
              from_last = 1000;
          });
          const int total = from_last + sum_in_place(g, shared, size);
          g.parallel_for_work_item([=, &own, &pair](sycl::h_item<1> item) {
            out[item.get_global_id(0)] =
                total + own(item).value + pair(item)[1];
          });
          visited[index] += 10;
        });
  });
  visits.check([](std::size_t i) { return i == 4 ? 1 : 11; });
  results.check([&](std::size_t i) {
    const std::size_t index = i / size, self = i % size;
    std::size_t expected = 1000 + size * (size - 1) / 2 + 5 + self;
    for (std::size_t round = 0; round < index; round += 2)
      expected += round + weights[self % 3];
    return index == 4 ? 0 : expected;
  });
}

/// Counts the runs of each logical work-item, if its ids agree.
struct count_logical_items {
  sycl::range<3> logical;
  int *out;

  void operator()(sycl::group<3> g) const {
    int *own = out + g.get_group_linear_id() * logical.size();
    g.parallel_for_work_item(logical, [&](sycl::h_item<3> item) {
      const sycl::range<3> physical = item.get_physical_local_range();
      const bool agrees =
          item.get_local() == item.get_logical_local() &&
          item.get_local_range() == logical &&
          physical == g.get_local_range() &&
          item.get_physical_local_id() == item.get_local_id() % physical &&
          item.get_global_range() == g.get_group_range() * physical &&
          item.get_global_id() ==
              g.get_group_id() * physical + item.get_physical_local_id();
      own[item.get_local().get_linear_id()] += agrees ? 1 : 100;
    });
  }
};

/// With no `physical` range, the runtime picks one.
template <class... Physical>
void check_logical_range(sycl::queue &queue, sycl::range<3> logical,
                         Physical... physical) {
  const sycl::range<3> count{2, 3, 2};
  const std::size_t total = count.size() * logical.size();
  test::device_array<int> runs(queue, total + 1);
  queue.submit([&](sycl::handler &cgh) {
    cgh.parallel_for_work_group(count, physical...,
                                count_logical_items{logical, runs.data()});
  });
  runs.check([&](std::size_t i) { return i < total; });
}

constexpr int copied = 150;

/// Gathers every third element, and scatters them to every second.
template <class Copier>
void restride(const Copier &copier, std::size_t group,
              const sycl::local_accessor<int> &tile, const int *in, int *out) {
  const auto local = tile.get_multi_ptr<sycl::access::decorated::yes>();
  const sycl::decorated_global_ptr<const int> from(in + 3 * copied * group);
  copier.async_work_group_copy(local, from, copied, 3).wait();

  const sycl::global_ptr<int> to = out + 2 * copied * group;
  const sycl::local_ptr<int> old_local = local.get();
  copier.wait_for(copier.async_work_group_copy(to, old_local, copied - 1, 2),
                  copier.async_work_group_copy(to + (2 * copied - 2),
                                               old_local + (copied - 1), 1));
  copier.mem_fence(sycl::access::fence_space::local_space);
}

void check_copies(sycl::queue &queue, bool is_hierarchical) {
  std::vector<int> numbers(3 * copied * groups);
  for (std::size_t i = 0; i < numbers.size(); ++i)
    numbers[i] = static_cast<int>(i);
  test::device_array<int> source(queue, numbers);
  test::device_array<int> results(queue, 2 * copied * groups, -1);
  queue.submit([&](sycl::handler &cgh) {
    const sycl::local_accessor<int> tile(copied, cgh);
    int *in = source.data(), *out = results.data();
    if (is_hierarchical)
      cgh.parallel_for_work_group(
          sycl::range<2>(groups, 1), sycl::range<2>(5, 8),
          [=](sycl::group<2> g) { restride(g, g[0], tile, in, out); });
    else
      cgh.parallel_for(sycl::nd_range<1>(groups * size, size),
                       [=](sycl::nd_item<1> item) {
                         restride(item, item.get_group(0), tile, in, out);
                       });
  });
  results.check([](std::size_t i) {
    return i % 2 == 0 ? static_cast<int>(i / 2 * 3) : -1;
  });
}

/// The captures exceed any GPU's local memory.
void check_limits(sycl::queue &queue) {
  std::array<int, 20000> table{};
  table.back() = 5;
  test::device_array<int> results(queue, 2, 1);
  auto launch = [&](std::size_t count) {
    queue.submit([&, out = results.data()](sycl::handler &cgh) {
      cgh.parallel_for_work_group(
          sycl::range(count), sycl::range(2), [=](sycl::group<1> g) {
            g.parallel_for_work_item([&](sycl::h_item<1> item) {
              out[item.get_local_id(0)] = table[19998 + item.get_local_id(0)];
            });
          });
    });
  };
  test::check_throws(sycl::errc::nd_range, "work-groups of 2",
                     [&] { launch((1ULL << 63) + 1); });
  launch(1);
  results.check([](std::size_t i) { return 5 * i; });
}

int main() {
  sycl::queue queue;
  check_scopes(queue);
  for (const sycl::range<3> logical :
       {sycl::range{2, 3, 4}, {5, 7, 19}, {1, 2, 1}, {3, 0, 3}}) {
    check_logical_range(queue, logical, sycl::range{2, 3, 4});
    check_logical_range(queue, logical);
  }
  check_copies(queue, true);
  check_copies(queue, false);
  check_limits(queue);
}
