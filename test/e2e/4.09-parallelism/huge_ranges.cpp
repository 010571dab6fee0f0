// Launches of more than 2^32 work-items, or of more groups than CUDA's grid
// holds, run whole and need no flag.
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out

#include "device_array.hpp"

/// Only one work-item in 2^24 leaves a mark, which keeps the kernels cheap. An
/// id that wrapped would mark a place twice, and leave another unmarked.
constexpr int sample_bits = 24;
constexpr std::size_t past_32_bits = (std::size_t{1} << 32) + (1 << 25);

void mark(unsigned *marks, std::size_t position) {
  if (position % (1 << sample_bits) == 12345)
    ++marks[position >> sample_bits];
}

template <class Launch>
void check_marks(sycl::queue &queue, Launch launch) {
  constexpr std::size_t count = past_32_bits >> sample_bits;
  test::device_array<unsigned> marks(queue, count + 1);
  launch(marks.data());
  marks.check([](std::size_t i) { return i < count; });
}

void check_reduction(sycl::queue &queue) {
  test::device_array<std::uint64_t> sum(queue, 1);
  queue.parallel_for(sycl::range{past_32_bits},
                     sycl::reduction(sum.data(), sycl::plus<>()),
                     [](sycl::id<1> i, auto &total) { total += i[0]; });
  CHECK_EQ(sum.to_host()[0], past_32_bits / 2 * (past_32_bits - 1));
}

/// The pieces of a split launch share one reduction, and know their groups.
void check_many_groups(sycl::queue &queue, sycl::range<3> groups) {
  const sycl::range<3> shape{1, 2, 2};
  test::device_array<unsigned> sizes(queue, groups.size()), total(queue, 1);
  queue.parallel_for(
      sycl::nd_range(groups * shape, shape),
      sycl::reduction(total.data(), sycl::plus<>()),
      [=, out = sizes.data()](sycl::nd_item<3> item, auto &count) {
        const sycl::group<3> g = item.get_group();
        const bool agrees =
            g.get_group_range() == groups &&
            item.get_global_id() == g.get_group_id() * shape + g.get_local_id();
        const unsigned size =
            sycl::reduce_over_group(g, agrees ? 1U : 0U, sycl::plus<>());
        if (g.leader())
          out[g.get_group_linear_id()] += size;
        ++count;
      });
  sizes.check([&](std::size_t) { return shape.size(); });
  CHECK_EQ(total.to_host()[0], groups.size() * shape.size());
}

int main() {
  sycl::queue queue;
  check_marks(queue, [&](unsigned *marks) {
    queue.parallel_for(past_32_bits, [=](sycl::id<1> i) { mark(marks, i); });
  });
  check_marks(queue, [&](unsigned *marks) {
    queue.parallel_for(
        sycl::nd_range<1>(past_32_bits, 256),
        [=](sycl::nd_item<1> item) { mark(marks, item.get_global_id(0)); });
  });
  check_reduction(queue);
  check_many_groups(queue, {65536 + 3, 1, 2});
  check_many_groups(queue, {1, 65536 + 3, 1});
}
