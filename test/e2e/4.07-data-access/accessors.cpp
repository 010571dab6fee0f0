// Accessors of every rank and range index, copy and fill the right elements.

// RUN: %{build} -o %t.out
// RUN: %{run} %t.out

#include "check.hpp"

#include <sycl/sycl.hpp>

#include <algorithm>
#include <memory>
#include <numeric>
#include <type_traits>
#include <vector>

using sycl::access_mode;
using numbers = std::vector<int>;

static_assert(std::is_trivially_copyable_v<sycl::accessor<int, 3>>);
static_assert(std::is_trivially_copyable_v<sycl::local_accessor<int, 2>>);
static_assert(
    std::is_convertible_v<sycl::accessor<int>, sycl::accessor<const int>>);
static_assert(
    !std::is_convertible_v<sycl::accessor<const int>, sycl::accessor<int>>);

static numbers counting(std::size_t count) {
  numbers values(count);
  std::iota(values.begin(), values.end(), 0);
  return values;
}

static void check_ranged(sycl::queue &queue) {
  numbers host = counting(4 * 5 * 6);
  sycl::buffer cube(host.data(), sycl::range(4, 5, 6));
  sycl::range block(2, 3, 4);
  sycl::id corner(1, 2, 1);
  queue.submit([&](sycl::handler &cgh) {
    sycl::accessor whole(cube, cgh, sycl::read_only);
    sycl::accessor part(cube, cgh, block, corner, sycl::write_only,
                        sycl::no_init);
    static_assert(std::is_same_v<decltype(whole[0][0][0]), const int &>);
    static_assert(std::is_same_v<decltype(part),
                                 sycl::accessor<int, 3, access_mode::write>>);
    CHECK(part.get_offset() == corner && part.size() == 24);
    CHECK(part.get_pointer().get() == whole.get_pointer().get());
    cgh.parallel_for({2, 3, 4}, [=](sycl::id<3> i) {
      part[i[0]][i[1]][i[2]] = -whole[i + part.get_offset()];
    });
  });

  sycl::host_accessor whole(cube, sycl::read_only);
  sycl::host_accessor part(cube, block, corner, sycl::read_only);
  auto is_negative = [](int value) { return value < 0; };
  CHECK_EQ(std::count_if(whole.begin(), whole.end(), is_negative), 24);
  CHECK(std::all_of(part.cbegin(), part.cend(), is_negative));
  CHECK_EQ(part[0][0][0], -(30 + 12 + 1));
  CHECK_EQ(*part.rbegin(), -(60 + 24 + 4));
  CHECK_EQ(whole[sycl::id(3, 4, 5)], 119);
  whole.swap(part);
  CHECK(whole.get_offset() == corner && part.size() == 120);
}

static void check_other_forms(sycl::queue &queue) {
  numbers host = counting(5);
  sycl::buffer input(host);
  sycl::buffer<int> sum{1};
  queue.submit([&](sycl::handler &cgh) {
    auto tail = input.get_access<access_mode::read>(cgh, 3, 2);
    sycl::accessor<const int> all = input.get_access(cgh);
    sycl::accessor<int, 0, access_mode::discard_write> total(sum, cgh);
    cgh.single_task([=] {
      int result = all[1U] + all[sycl::id(4)];
      for (int value : tail)
        result += 10 * value;
      total = result;
    });
  });
  CHECK_EQ(static_cast<int>(sycl::host_accessor<int, 0>(sum)), 95);
  CHECK_EQ(sum.get_access<access_mode::read>()[0], 95);
}

static void check_local(sycl::queue &queue) {
  sycl::buffer<int, 2> output({4, 8});
  queue.submit([&](sycl::handler &cgh) {
    sycl::local_accessor<char, 0> bias(cgh);
    sycl::local_accessor<long, 2> tile({4, 4}, cgh);
    sycl::accessor result(output, cgh, sycl::write_only);
    cgh.parallel_for(
        sycl::nd_range<2>({4, 8}, {4, 4}), [=](sycl::nd_item<2> item) {
          sycl::id<2> local = item.get_local_id();
          tile[local] = item.get_global_linear_id();
          if (item.get_local_linear_id() == 0)
            bias = 100;
          sycl::group_barrier(item.get_group());
          result[item.get_global_id()] = tile[local[1]][local[0]] + bias;
        });
  });
  CHECK_EQ(output.get_host_access()[1][7], 100 + 3 * 8 + 5);
}

static void check_explicit_transfers(sycl::queue &queue) {
  const sycl::range shape(3, 4);
  sycl::buffer<int, 2> grid(shape);
  sycl::buffer<int> line(4);
  numbers source = counting(12);
  std::shared_ptr<int[]> result(new int[12]);
  queue.submit([&](sycl::handler &cgh) {
    cgh.copy(source.data(), sycl::accessor(grid, cgh, sycl::no_init));
  });
  queue.submit([&](sycl::handler &cgh) {
    cgh.copy(grid.get_access(cgh, sycl::range(2, 2), sycl::id(1, 1),
                             sycl::read_only),
             line.get_access(cgh, sycl::write_only));
  });
  queue.submit([&](sycl::handler &cgh) {
    cgh.fill(sycl::accessor(grid, cgh, sycl::range(2, 3)), -1);
  });
  queue
      .submit([&](sycl::handler &cgh) {
        cgh.copy(grid.get_access(cgh, sycl::read_only), result);
      })
      .wait();
  CHECK(numbers(result.get(), result.get() + 12) ==
        numbers{-1, -1, -1, 3, -1, -1, -1, 7, 8, 9, 10, 11});
  sycl::host_accessor copied(line);
  CHECK(numbers(copied.begin(), copied.end()) == numbers{5, 6, 9, 10});
}

int main() {
  sycl::queue queue;
  check_ranged(queue);
  check_other_forms(queue);
  check_local(queue);
  check_explicit_transfers(queue);
}
