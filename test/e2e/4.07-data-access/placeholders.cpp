// A placeholder serves any command that requires it, on any queue. The
// accessors of SYCL 1.2.1 work as their replacements do.

// RUN: %{build} -o %t.out
// RUN: %{run} %t.out

#include "check.hpp"
#include "thrown.hpp"

#include <sycl/sycl.hpp>

#include <numeric>
#include <optional>
#include <type_traits>
#include <vector>

using sycl::access_mode;
using sycl::errc;
using sycl::target;
using test::check_throws;
using numbers = std::vector<int>;

template <class Buffer>
static numbers contents(Buffer &data) {
  sycl::host_accessor values(data, sycl::read_only);
  return {values.begin(), values.end()};
}

/// Its accessors are copied in before any command requires them.
struct add_rows {
  sycl::accessor<int, 2> total;
  sycl::accessor<const int, 2> parts[2];
  sycl::accessor<int> unused;

  void operator()(sycl::id<2> i) const {
    if (total.is_placeholder() && parts[0] != parts[1] && unused.empty())
      total[i] += parts[0][i] + parts[1][i];
  }
};

static void check_placeholders(sycl::queue &queue) {
  numbers host(12);
  std::iota(host.begin(), host.end(), 0);
  sycl::buffer grid(host.data(), sycl::range(3, 4));
  sycl::accessor first(grid, {1, 3});
  sycl::accessor second(grid, {1, 3}, {1, 1});
  sycl::accessor third(grid, {1, 3}, {2, 0}, sycl::read_only);
  const add_rows kernel{first, {second, third}, {}};
  auto submit = [&](sycl::queue &on, bool requires_all) {
    on.submit([&](sycl::handler &cgh) {
      cgh.require(first);
      cgh.require(kernel.total);
      cgh.require(kernel.unused);
      cgh.require(second);
      if (requires_all)
        cgh.require(third);
      cgh.parallel_for(first.get_range(), kernel);
    });
  };

  check_throws(errc::kernel_argument, "handler::require",
               [&] { submit(queue, false); });
  check_throws(errc::kernel_argument, "handler::require",
               [&] { queue.parallel_for(first.get_range(), kernel); });
  submit(queue, true);
  {
    sycl::queue other;
    sycl::host_accessor holding_back(grid);
    submit(other, true);
    CHECK_EQ(holding_back[0][0], 13);
  }
  CHECK(contents(grid) == numbers{26, 31, 36, 3, 4, 5, 6, 7, 8, 9, 10, 11});
}

static void check_memory_operations(sycl::queue &queue) {
  numbers host = {1, 2, 3, 4};
  std::optional<sycl::buffer<int>> data(host);
  sycl::accessor front(*data, sycl::range(2), sycl::read_only);
  sycl::accessor back(*data, sycl::range(2), sycl::id(2), sycl::no_init);
  queue.submit([&](sycl::handler &cgh) {
    cgh.require(front);
    cgh.require(back);
    cgh.copy(front, back);
  });
  queue.submit([&](sycl::handler &cgh) {
    cgh.fill(sycl::accessor(*data, sycl::range(1), sycl::id(1)), 9);
  });
  queue.submit([&](sycl::handler &cgh) { cgh.update_host(front); });
  queue.submit([&](sycl::handler &cgh) { cgh.update_host(back); }).wait();
  CHECK(host == numbers{1, 9, 1, 2});

  check_throws(errc::invalid, "5 elements from offset 0",
               [&] { sycl::accessor(*data, sycl::range(5)); });
  data.reset();
  check_throws(errc::invalid, "has been destroyed", [&] {
    queue.submit([&](sycl::handler &cgh) { cgh.require(front); });
  });
}

static void check_old_spellings(sycl::queue &queue) {
  constexpr int items = 32;
  const numbers weights = {1, 10};
  sycl::buffer input(weights);
  numbers zeroes(4);
  sycl::buffer sums(zeroes.data(), sycl::range(2, 2));
  sycl::buffer<int> count{1};
  count.get_access<access_mode::discard_write>()[0] = 0;

  queue.submit([&](sycl::handler &cgh) {
    auto weight =
        input.get_access<access_mode::read, target::constant_buffer>(cgh);
    auto sum = sums.get_access<access_mode::atomic, target::global_buffer>(cgh);
    sycl::accessor<int, 0, access_mode::atomic> groups(count, cgh);
    sycl::accessor<int, 1, access_mode::atomic, target::local> bins(2, cgh);
    sycl::accessor<int, 0, access_mode::read_write, target::local> one(cgh);
    sycl::accessor<int, 1, access_mode::read, target::local> unread(3, cgh);
    CHECK_EQ(unread.get_count(), 3);
    static_assert(std::is_same_v<decltype(weight.get_pointer()),
                                 sycl::constant_ptr<int>>);
    cgh.parallel_for(sycl::nd_range<1>(2 * items, items),
                     [=](sycl::nd_item<1> item) {
                       std::size_t i = item.get_local_id(0);
                       if (i < 2)
                         bins[i].store(0);
                       if (i == 0)
                         one = 1;
                       item.barrier();
                       bins[i % 2].fetch_add(weight[i % 2]);
                       item.barrier();
                       if (i < 2)
                         sum[1][i].fetch_add(bins[sycl::id(i)].load());
                       if (i == 2)
                         sycl::atomic<int>(groups).fetch_add(one);
                     });
  });

  sycl::accessor<int, 2, access_mode::read, target::host_buffer> row(
      sums, {1, 2}, {1, 0});
  CHECK(row[0][0] == items && row[0][1] == 10 * items && !row.is_placeholder());
  sycl::host_accessor converted = count.get_access<access_mode::read>();
  CHECK_EQ(converted[0], 2);
}

int main() {
  sycl::queue queue;
  check_placeholders(queue);
  check_memory_operations(queue);
  check_old_spellings(queue);
}
