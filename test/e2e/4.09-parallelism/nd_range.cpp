// Every query of nd_item and group agrees with the nd_range that was launched.
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out

#include "device_array.hpp"

template <int Dimensions>
struct report {
  sycl::id<Dimensions> global, local, group;
  std::size_t local_linear, group_linear;
  bool is_leader, is_consistent;
};

template <int Dimensions>
bool is_consistent(sycl::nd_item<Dimensions> item,
                   sycl::nd_range<Dimensions> space) {
  const auto group = item.get_group();
  bool agrees =
      item.get_nd_range() == space &&
      item.get_group_range() == space.get_group_range() &&
      group.get_group_linear_range() == space.get_group_range().size() &&
      group.get_local_linear_range() == space.get_local_range().size();
  for (int d = 0; d < Dimensions; ++d)
    agrees = agrees && item.get_global_id(d) == item.get_global_id()[d] &&
             item.get_local_id(d) == item.get_local_id()[d] &&
             item.get_group(d) == group.get_group_id()[d] &&
             item.get_global_range(d) == space.get_global_range()[d] &&
             item.get_local_range(d) == space.get_local_range()[d] &&
             item.get_group_range(d) == space.get_group_range()[d];
  return agrees;
}

template <int Dimensions>
void check_ids(sycl::queue &queue, sycl::nd_range<Dimensions> space) {
  const auto global = space.get_global_range(), local = space.get_local_range();
  test::device_array<report<Dimensions>> reports(queue, global.size());
  queue.parallel_for(
      space, [=, out = reports.data()](sycl::nd_item<Dimensions> item) {
        out[item.get_global_linear_id()] = {item.get_global_id(),
                                            item.get_local_id(),
                                            item.get_group().get_group_id(),
                                            item.get_local_linear_id(),
                                            item.get_group_linear_id(),
                                            item.get_group().leader(),
                                            is_consistent(item, space)};
      });

  std::size_t position = 0;
  for (const report<Dimensions> &seen : reports.to_host()) {
    std::size_t stride = global.size(), local_linear = 0, group_linear = 0;
    for (int d = 0; d < Dimensions; ++d) {
      stride /= global[d];
      const std::size_t index = position / stride % global[d];
      CHECK_EQ(seen.global[d], index + space.get_offset()[d]);
      CHECK_EQ(seen.local[d], index % local[d]);
      CHECK_EQ(seen.group[d], index / local[d]);
      local_linear = local_linear * local[d] + index % local[d];
      group_linear = group_linear * (global[d] / local[d]) + index / local[d];
    }
    CHECK_EQ(seen.local_linear, local_linear);
    CHECK_EQ(seen.group_linear, group_linear);
    CHECK_EQ(seen.is_leader, local_linear == 0);
    CHECK(seen.is_consistent);
    ++position;
  }
}

int main() {
  sycl::queue queue;
  check_ids<1>(queue, {5, 1});
  check_ids<1>(queue, {37 * 11, 37});
  check_ids<1>(queue, {1024, 256, 9});
  check_ids<2>(queue, {{12, 35}, {4, 7}});
  check_ids<2>(queue, {{32, 48}, {16, 16}, {3, 100}});
  check_ids<3>(queue, {{4, 9, 20}, {2, 3, 5}});
  check_ids<3>(queue, {{6, 2, 64}, {3, 1, 32}, {1, 2, 3}});

  // Past CUDA's 65,535 groups in y and z.
  check_ids<2>(queue, {{2 * 70001, 2}, {2, 2}});
  check_ids<3>(queue, {{70001, 1, 2}, {1, 1, 2}});
}
