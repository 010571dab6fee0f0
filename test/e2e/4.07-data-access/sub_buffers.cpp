// Sub-buffers and reinterpreted buffers share their original's data, and a
// buffer's properties have their effects.

// RUN: %{build} -o %t.out
// RUN: %{run} %t.out

#include "check.hpp"
#include "thrown.hpp"

#include <sycl/sycl.hpp>

#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

using sycl::errc;
using test::check_throws;
using numbers = std::vector<int>;
namespace property = sycl::property::buffer;

static sycl::event add(sycl::queue &queue, sycl::buffer<int> data, int step) {
  return queue.submit([&](sycl::handler &cgh) {
    sycl::accessor values(data, cgh);
    cgh.parallel_for(data.size(), [=](sycl::id<1> i) { values[i] += step; });
  });
}

/// The fewest elements that may lie before a sub-buffer.
static std::size_t aligned_count(const sycl::queue &queue) {
  return queue.get_device()
             .get_info<sycl::info::device::mem_base_addr_align>() /
         8 / sizeof(int);
}

static void check_sub_buffers(sycl::queue &queue) {
  const std::size_t width = aligned_count(queue);
  numbers host(4 * width, 1);
  numbers last_row(width);
  {
    sycl::queue other;
    std::optional<sycl::buffer<int, 2>> grid(std::in_place, host.data(),
                                             sycl::range(4, width));
    auto rows = [&](std::size_t first, std::size_t count) {
      return sycl::buffer(*grid, sycl::id(first, 0), sycl::range(count, width))
          .reinterpret<int, 1>();
    };
    sycl::buffer top = rows(0, 2);
    sycl::buffer middle = rows(1, 2);
    sycl::buffer bottom = rows(3, 1);
    CHECK(bottom.is_sub_buffer() && !grid->is_sub_buffer());
    bottom.set_final_data(last_row.begin());

    add(queue, grid->reinterpret<int, 1>(), 1);
    {
      // It holds back only what overlaps it.
      sycl::host_accessor held(top);
      add(other, bottom, 1000).wait();
      add(queue, middle, 100);
      CHECK_EQ(held[width], 2);
      held[width] = 3;
    }
    grid.reset();
    add(other, top, 10);
  }
  CHECK(host[0] == 12 && host[width] == 113 && host[2 * width - 1] == 112);
  CHECK(host[2 * width] == 102 && host.back() == 1002);
  CHECK(last_row == numbers(width, 1002));
}

static void check_reinterpretation(sycl::queue &queue) {
  std::vector<std::uint8_t> bytes(8, 1);
  {
    sycl::buffer small(bytes.data(), sycl::range(2, 4));
    auto words = small.reinterpret<int, 1>();
    add(queue, words, 0x0100);
    auto fixed = words.reinterpret<const std::uint16_t>(sycl::range(1, 2, 2));
    CHECK_EQ(fixed.get_host_access()[0][1][0], 0x0201);
  }
  CHECK(bytes == std::vector<std::uint8_t>{1, 2, 1, 1, 1, 2, 1, 1});
}

static void check_misuse(sycl::queue &queue) {
  using grid = sycl::buffer<int, 2>;
  grid whole({3, 5});
  grid unaligned(whole, {1, 1}, {1, 3});
  check_throws(errc::invalid, "{2, 4} is not contiguous in a buffer of {3, 5}",
               [&] { grid(whole, {0, 0}, {2, 4}); });
  check_throws(errc::invalid, "2 elements from offset 2 in dimension 0",
               [&] { grid(whole, {2, 0}, {2, 5}); });
  check_throws(errc::invalid, "cannot have sub-buffers",
               [&] { grid(unaligned, {0, 0}, {1, 1}); });
  check_throws(errc::invalid, "starts 24 bytes into",
               [&] { add(queue, unaligned.reinterpret<int, 1>(), 1); });
  check_throws(errc::invalid, "60 bytes as 4 x 4 elements of 4",
               [&] { whole.reinterpret<int>(sycl::range(4, 4)); });
  check_throws(errc::invalid, "60 bytes as 7 elements of 8",
               [&] { whole.reinterpret<std::int64_t, 1>(); });

  sycl::buffer<int> huge(std::size_t{1} << 58);
  check_throws(errc::memory_allocation, "for a buffer",
               [&] { add(queue, huge, 1); });
  check_throws(errc::memory_allocation, "on the host",
               [&] { huge.get_host_access(); });
}

static void check_context_bound(sycl::queue &queue) {
  int value = 1;
  sycl::context own(queue.get_device());
  sycl::queue inside(own, queue.get_device());
  sycl::buffer<int> data(&value, 1, property::context_bound(own));
  CHECK(data.get_property<property::context_bound>().get_context() == own);
  // The specification names no error for this, and programs do it.
  add(queue, data, 10);
  add(inside, data, 100);
  CHECK_EQ(data.get_host_access()[0], 111);
}

static void check_use_mutex(sycl::queue &queue) {
  constexpr int rounds = 40;
  std::mutex mutex;
  auto shared = std::make_shared<int>(0);
  sycl::buffer<int> data(shared, 1, property::use_mutex(mutex));
  CHECK(data.get_property<property::use_mutex>().get_mutex_ptr() == &mutex);
  std::thread program([&] {
    for (int round = 0; round < rounds; ++round) {
      std::this_thread::yield();
      std::lock_guard lock(mutex);
      ++*shared;
    }
  });
  for (int round = 0; round < rounds; ++round) {
    add(queue, data, 100);
    std::lock_guard lock(mutex);
    queue.submit([&](sycl::handler &cgh) {
      cgh.host_task(
          [value = sycl::accessor(data, cgh, sycl::read_write_host_task)] {
            const int before = value[0];
            std::this_thread::yield();
            value[0] = before + 10;
          });
    });
  }
  program.join();
  queue.wait();
  std::lock_guard lock(mutex);
  CHECK_EQ(*shared, 111 * rounds);
}

static void check_other_destinations(sycl::queue &queue) {
  int value = 1;
  sycl::buffer<int> data(&value, 1);
  data.set_write_back(false);
  add(queue, data, 10);
  queue
      .submit(
          [&](sycl::handler &cgh) { cgh.update_host(data.get_access(cgh)); })
      .wait();
  CHECK_EQ(value, 11);

  int copy = 0;
  const sycl::host_accessor held(data, sycl::read_only);
  sycl::buffer<int>(data, 0, 1).set_final_data(&copy);
  CHECK_EQ(copy, 11);
}

int main() {
  sycl::queue queue;
  check_misuse(queue);
  check_sub_buffers(queue);
  check_reinterpretation(queue);
  check_context_bound(queue);
  check_use_mutex(queue);
  check_other_destinations(queue);
}
