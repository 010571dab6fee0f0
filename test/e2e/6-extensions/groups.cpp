// group_ballot and shuffles at every sub-group size, group_local_memory, and
// the queries that need no nd_item.
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out

#include "device_array.hpp"
#include "thrown.hpp"

#include <algorithm>

namespace oneapi = sycl::ext::oneapi;

static_assert(SYCL_EXT_ONEAPI_SUB_GROUP_MASK == 2 &&
              SYCL_EXT_ONEAPI_LOCAL_MEMORY == 1);

struct lane_report {
  std::uint64_t votes, present, flipped;
  unsigned width, rank, mirrored, sum, group_sum;
};

constexpr bool vote_of(std::size_t i) { return i % 3 == 0 || i % 64 == 62; }

template <int Width>
struct observe_lanes {
  lane_report *out;

  [[sycl::reqd_sub_group_size(Width)]] void
  operator()(sycl::nd_item<1> item) const {
    const sycl::sub_group lanes = oneapi::experimental::this_sub_group();
    const unsigned self = item.get_local_id(0);
    const unsigned lane = lanes.get_local_linear_id();
    const oneapi::sub_group_mask votes =
        oneapi::group_ballot(lanes, vote_of(self));
    lane_report &seen = out[self];
    votes.extract_bits(seen.votes);
    (~votes).extract_bits(seen.flipped);
    oneapi::group_ballot(lanes).extract_bits(seen.present);
    seen.width = votes.size();
    seen.rank = (votes << (votes.size() - lane)).count();
    seen.mirrored = sycl::select_from_group(
        lanes, self, lanes.get_local_linear_range() - 1 - lane);
    seen.sum = sycl::reduce_over_group(lanes, self, oneapi::plus<>());
    seen.group_sum = sycl::reduce_over_group(
        oneapi::this_work_item::get_work_group<1>(), self, oneapi::plus<>());
  }
};

template <int Width>
void check_width(sycl::queue &queue) {
  // The last sub-group is partial at every width.
  constexpr unsigned size = 203;
  test::device_array<lane_report> reports(queue, size);
  const auto launch = [&] {
    queue.parallel_for(sycl::nd_range<1>(size, size),
                       observe_lanes<Width>{reports.data()});
  };
  const sycl::device device = queue.get_device();
  const auto widths = device.get_info<sycl::info::device::sub_group_sizes>();
  if (std::count(widths.begin(), widths.end(), Width) == 0) {
    CHECK(device.get_backend() != sycl::backend::ext_oneapi_native_cpu);
    return test::check_throws(sycl::errc::kernel_not_supported, "sub-group",
                              launch);
  }
  launch();

  unsigned self = 0;
  for (const lane_report &seen : reports.to_host()) {
    const unsigned first = self / Width * Width;
    const unsigned end = std::min(first + Width, size);
    std::uint64_t votes = 0, present = 0;
    unsigned rank = 0, sum = 0;
    for (unsigned i = first; i < end; ++i) {
      votes |= std::uint64_t{vote_of(i)} << (i - first);
      present |= std::uint64_t{1} << (i - first);
      rank += i < self && vote_of(i);
      sum += i;
    }
    CHECK_EQ(seen.width, Width);
    CHECK_EQ(seen.votes, votes);
    CHECK_EQ(seen.present, present);
    CHECK_EQ(seen.flipped, ~votes & ~std::uint64_t{0} >> (64 - Width));
    CHECK_EQ(seen.rank, rank);
    CHECK_EQ(seen.mirrored, end - 1 - (self - first));
    CHECK_EQ(seen.sum, sum);
    CHECK_EQ(seen.group_sum, size * (size - 1) / 2);
    ++self;
  }
}

constexpr int group_size = 70;

struct counted {
  counted(int first, int *constructions) : value(first) { ++*constructions; }
  int value;
};

struct alignas(64) preset {
  int value = 11;
};

[[gnu::noinline]] int *new_row() {
  return *oneapi::group_local_memory_for_overwrite<int[group_size]>(
      oneapi::experimental::this_group<1>());
}

void check_local_memory(sycl::queue &queue) {
  constexpr int groups = 50;
  test::device_array<int> results(queue, groups * group_size);
  test::device_array<int> constructions(queue, groups);
  queue.submit([&](sycl::handler &cgh) {
    const sycl::local_accessor<int> given(group_size, cgh);
    cgh.parallel_for(
        sycl::nd_range<1>(groups * group_size, group_size),
        [=, out = results.data(),
         made = constructions.data()](sycl::nd_item<1> item) {
          const sycl::group<1> g = item.get_group();
          const int self = g.get_local_id(0), other = group_size - 1 - self;
          auto &zeroed = *oneapi::group_local_memory<int[group_size]>(g);
          const auto object =
              oneapi::group_local_memory<counted>(g, g[0], made + g[0]);
          const auto aligned =
              oneapi::group_local_memory_for_overwrite<preset>(g);
          // Two calls of one function are two allocations.
          int *first = new_row(), *second = new_row();
          first[self] = self;
          second[self] = 100 * self;
          given[self] = 10000 * self;
          zeroed[self] += 1;
          // One call in a loop is one allocation.
          int *rows[2];
          for (int *&row : rows)
            row = new_row();
          const bool is_sound =
              sycl::all_of_group(g, rows[0] == rows[1]) &&
              reinterpret_cast<std::uintptr_t>(aligned.get()) % 64 == 0;
          out[item.get_global_id(0)] =
              first[other] + second[other] + given[other] + zeroed[other] +
              object->value + aligned->value + (is_sound ? 0 : 1 << 30);
        });
  });
  results.check([](std::size_t i) {
    return 10101 * (group_size - 1 - i % group_size) + i / group_size + 12;
  });
  constructions.check([](std::size_t) { return 1; });
}

void check_queries_in_range(sycl::queue &queue) {
  test::device_array<std::size_t> results(queue, 7 * 11);
  queue.parallel_for(sycl::range{7, 11}, [out = results.data()](sycl::id<2>) {
    const sycl::id<2> position = oneapi::experimental::this_id<2>();
    out[oneapi::experimental::this_item<2>().get_linear_id()] =
        position[0] * 11 + position[1];
  });
  results.check([](std::size_t i) { return i; });
}

int main() {
  sycl::queue queue;
  check_width<4>(queue);
  check_width<8>(queue);
  check_width<16>(queue);
  check_width<32>(queue);
  check_width<64>(queue);
  check_local_memory(queue);
  check_queries_in_range(queue);
}
