// A shuffle that only one sub-group of the work-group reaches works, at the
// default size and at each required one. A size that the device lacks throws.
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
// RUN: %{build} -O0 -o %t.O0.out
// RUN: %{run} %t.O0.out

#include "device_array.hpp"

#include <algorithm>

constexpr std::size_t group_size = 192, total = 2 * group_size;

/// Sub-group 1 reverses its local ids; after a barrier the whole group reads
/// the outcome backwards.
void reverse_in_one_sub_group(sycl::nd_item<1> item, int *local, int *out,
                              unsigned *width) {
  const sycl::sub_group lanes = item.get_sub_group();
  const std::size_t self = item.get_local_id(0);
  int value = self;
  if (lanes.get_group_linear_id() == 1)
    value = sycl::select_from_group(lanes, value,
                                    lanes.get_local_linear_range() - 1 -
                                        lanes.get_local_linear_id());
  local[group_size - 1 - self] = value;
  item.barrier();
  out[item.get_global_id(0)] = local[self];
  if (item.get_global_id(0) == 0)
    *width = lanes.get_max_local_range()[0];
}

/// Returns the sub-group size that the kernel saw.
template <class MakeKernel>
unsigned run_and_check(sycl::queue &queue, MakeKernel make_kernel) {
  test::device_array<int> results(queue, total);
  test::device_array<unsigned> seen_width(queue, 1);
  queue.submit([&](sycl::handler &cgh) {
    const sycl::local_accessor<int> local(group_size, cgh);
    cgh.parallel_for(sycl::nd_range<1>(total, group_size),
                     make_kernel(local, results.data(), seen_width.data()));
  });
  const unsigned width = seen_width.to_host()[0];
  CHECK(width != 0);
  results.check([&](std::size_t i) {
    const std::size_t writer = group_size - 1 - i % group_size;
    return writer / width == 1 ? 3 * width - 1 - writer : writer;
  });
  return width;
}

bool has_size(const sycl::queue &queue, std::size_t size) {
  const auto sizes =
      queue.get_device().get_info<sycl::info::device::sub_group_sizes>();
  return std::count(sizes.begin(), sizes.end(), size) != 0;
}

template <class MakeKernel>
void check_required_size(sycl::queue &queue, unsigned size,
                         MakeKernel make_kernel) {
  try {
    CHECK_EQ(run_and_check(queue, make_kernel), size);
    CHECK(has_size(queue, size));
  } catch (const sycl::exception &error) {
    std::printf("size %u: %s\n", size, error.what());
    CHECK(!has_size(queue, size));
    CHECK(error.code() == sycl::errc::kernel_not_supported);
  }
}

template <int Size>
struct sized_kernel {
  sycl::local_accessor<int> local;
  int *out;
  unsigned *width;

  static sized_kernel make(sycl::local_accessor<int> local, int *out,
                           unsigned *width) {
    return {local, out, width};
  }

  [[sycl::reqd_sub_group_size(Size)]] void
  operator()(sycl::nd_item<1> item) const {
    reverse_in_one_sub_group(item, &local[0], out, width);
  }
};

int main() {
  sycl::queue queue;
  const unsigned default_size = run_and_check(
      queue, [](sycl::local_accessor<int> local, int *out, unsigned *width) {
        return [=](sycl::nd_item<1> item) {
          reverse_in_one_sub_group(item, &local[0], out, width);
        };
      });
  CHECK(has_size(queue, default_size));

  check_required_size(
      queue, 8, [](sycl::local_accessor<int> local, int *out, unsigned *width) {
        return [=](sycl::nd_item<1> item) [[sycl::reqd_sub_group_size(8)]] {
          reverse_in_one_sub_group(item, &local[0], out, width);
        };
      });
  check_required_size(queue, 4, sized_kernel<4>::make);
  check_required_size(queue, 32, sized_kernel<32>::make);
  check_required_size(queue, 64, sized_kernel<64>::make);
}
