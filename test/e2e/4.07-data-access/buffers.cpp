// Each way of making a buffer starts from the right data, and writes back as
// the specification says.

// RUN: %{build} -o %t.out
// RUN: %{run} %t.out

#include "check.hpp"

#include <sycl/sycl.hpp>

#include <array>
#include <iterator>
#include <list>
#include <memory>
#include <sstream>
#include <type_traits>
#include <unordered_set>
#include <vector>

using numbers = std::vector<int>;

template <class Buffer>
static void add_ten(sycl::queue &queue, Buffer data) {
  queue.submit([&](sycl::handler &cgh) {
    sycl::accessor values(data, cgh);
    cgh.parallel_for(data.get_range(), [=](auto item) { values[item] += 10; });
  });
}

template <class Buffer>
static numbers contents(Buffer &data) {
  sycl::host_accessor values(data, sycl::read_only);
  return {values.begin(), values.end()};
}

static void check_sources(sycl::queue &queue) {
  numbers host = {1, 2, 3, 4};
  add_ten(queue, sycl::buffer(host));
  add_ten(queue, sycl::buffer(host.data(), sycl::range(2, 2)));
  CHECK(host == numbers{21, 22, 23, 24});

  const std::array<int, 2> fixed = {1, 2};
  sycl::buffer from_const(fixed.data(), sycl::range(2));
  static_assert(std::is_same_v<decltype(from_const), sycl::buffer<int>>);
  add_ten(queue, from_const);
  CHECK(contents(from_const) == numbers{11, 12} && fixed[0] == 1);

  sycl::buffer<const int> read_only(fixed.data(), 2);
  CHECK(contents(read_only) == numbers{1, 2});

  std::list<int> linked = {5, 6};
  sycl::buffer from_list(linked.begin(), linked.end());
  add_ten(queue, from_list);
  CHECK(contents(from_list) == numbers{15, 16} && linked.front() == 5);

  std::istringstream text("7 8 9");
  sycl::buffer<int> from_stream{std::istream_iterator<int>(text),
                                std::istream_iterator<int>()};
  CHECK(contents(from_stream) == numbers{7, 8, 9});

  std::shared_ptr<int[]> shared(new int[2]{1, 2});
  add_ten(queue, sycl::buffer(shared, sycl::range(2)));
  CHECK(shared[1] == 12 && shared.use_count() == 1);

  sycl::buffer<int> owning(std::make_unique<int[]>(2), 2);
  add_ten(queue, owning);
  CHECK(contents(owning) == numbers{10, 10});

  sycl::buffer<int> empty{sycl::range(0)};
  add_ten(queue, empty);
  CHECK(contents(empty).empty());
  CHECK_EQ((std::unordered_set{empty, from_list, empty}.size()), 2);
}

/// Gives the buffer's host data after its destruction.
template <class Redirect>
static int host_data_after(sycl::queue &queue, Redirect redirect) {
  int host = 1;
  {
    sycl::buffer<int> data(&host, 1);
    redirect(data);
    add_ten(queue, data);
  }
  return host;
}

static void check_final_data(sycl::queue &queue) {
  CHECK_EQ(host_data_after(queue, [](auto &b) { b.set_write_back(false); }), 1);
  CHECK_EQ(host_data_after(queue, [](auto &b) { b.set_final_data(); }), 1);

  int plain = 0;
  numbers appended;
  auto shared = std::make_shared<int>(0);
  CHECK_EQ(host_data_after(queue, [&](auto &b) { b.set_final_data(&plain); }),
           1);
  host_data_after(
      queue, [&](auto &b) { b.set_final_data(std::back_inserter(appended)); });
  host_data_after(queue,
                  [&](auto &b) { b.set_final_data(std::weak_ptr(shared)); });
  CHECK(plain == 11 && appended == numbers{11} && *shared == 11);
}

struct counting_allocator : std::allocator<int> {
  int *allocate(std::size_t count) {
    ++*live;
    return std::allocator<int>::allocate(count);
  }
  void deallocate(int *memory, std::size_t count) {
    --*live;
    std::allocator<int>::deallocate(memory, count);
  }

  int *live;
};

static void check_host_memory() {
  int live = 0;
  {
    sycl::buffer<int, 1, counting_allocator> data(4, {{}, &live});
    data.get_host_access()[3] = 1;
    CHECK_EQ(live, 1);
  }
  CHECK_EQ(live, 0);

  sycl::buffer in_place(&live, sycl::range(1),
                        sycl::property::buffer::use_host_ptr());
  in_place.set_write_back(false);
  CHECK(in_place.has_property<sycl::property::buffer::use_host_ptr>());
  CHECK(in_place.get_host_access().get_pointer() == &live);
}

static void check_dependencies(sycl::queue &queue) {
  sycl::queue other;
  numbers zeroes(1 << 18);
  sycl::buffer data(zeroes);
  for (int round = 0; round < 5; ++round) {
    add_ten(queue, data);
    add_ten(other, data);
  }
  {
    sycl::host_accessor held(data);
    add_ten(queue, data);
    add_ten(other, data);
    CHECK_EQ(held[7], 100);
    held[7] = 0;
  }
  numbers result = contents(data);
  CHECK(result[7] == 20 && result.back() == 120);
}

int main() {
  sycl::queue queue;
  check_sources(queue);
  check_final_data(queue);
  check_host_memory();
  check_dependencies(queue);
}
