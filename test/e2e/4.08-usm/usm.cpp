// Every kind of USM can be allocated, queried, filled, copied and used.

// RUN: %{build} -o %t.out
// RUN: %{run} %t.out

#include "check.hpp"
#include "device_array.hpp"

#include <sycl/sycl.hpp>

#include <cstdint>
#include <vector>

using sycl::usm::alloc;

constexpr std::size_t size = 1001;

struct triple {
  short x, y, z;
};

static void check_kind(sycl::queue &queue, alloc kind) {
  sycl::context ctx = queue.get_context();
  auto *items = sycl::aligned_alloc<triple>(4096, size, queue, kind);
  CHECK(items && reinterpret_cast<std::uintptr_t>(items) % 4096 == 0);
  CHECK(sycl::get_pointer_type(items + size - 1, ctx) == kind);
  CHECK(sycl::get_pointer_device(items, ctx) == queue.get_device());
  CHECK(sycl::get_pointer_type(items, sycl::context(queue.get_device())) ==
        alloc::unknown);

  queue.memset(items, 0xff, size * sizeof(triple));
  queue.fill(items + 1, triple{1, 2, 3}, size - 2);
  queue.prefetch(items, size * sizeof(triple));
  queue.mem_advise(items, size * sizeof(triple), 0);
  queue.parallel_for(size, [=](sycl::id<1> i) { items[i].y += i; });
  std::vector<triple> result(size);
  queue.copy(items, result.data(), size).wait();
  for (int i = 0; i < static_cast<int>(size); ++i) {
    bool is_filled = i != 0 && i != size - 1;
    CHECK_EQ(result[i].y, i + (is_filled ? 2 : -1));
    CHECK_EQ(result[i].x + result[i].z, is_filled ? 4 : -2);
  }
  if (kind != alloc::device)
    CHECK_EQ(items[5].y, 7);

  sycl::free(items, queue);
  CHECK(sycl::get_pointer_type(items, ctx) == alloc::unknown);
}

static void check_spellings(sycl::queue &queue, bool has_shared) {
  sycl::context ctx = queue.get_context();
  sycl::device dev = queue.get_device();
  auto expect = [&](alloc kind, std::initializer_list<void *> pointers) {
    for (void *pointer : pointers) {
      CHECK(sycl::get_pointer_type(pointer, ctx) == kind);
      sycl::free(pointer, ctx);
    }
  };
  expect(alloc::device,
         {sycl::malloc_device(8, queue), sycl::malloc_device<int>(8, dev, ctx),
          sycl::aligned_alloc_device(64, 8, dev, ctx),
          sycl::malloc(8, dev, ctx, alloc::device)});
  expect(alloc::host,
         {sycl::malloc_host(8, ctx), sycl::malloc_host<int>(8, queue),
          sycl::aligned_alloc_host<int>(64, 8, ctx)});
  if (has_shared)
    expect(alloc::shared, {sycl::malloc_shared<int>(8, queue),
                           sycl::aligned_alloc_shared(64, 8, queue)});
  expect(alloc::unknown, {sycl::malloc_device(0, queue),
                          sycl::malloc_device(std::size_t{1} << 60, queue),
                          sycl::malloc_device<int>(SIZE_MAX / 2, queue),
                          sycl::aligned_alloc_device(3, 8, queue)});
}

static void check_allocator(sycl::queue &queue) {
  using allocator = sycl::usm_allocator<int, alloc::shared>;
  std::vector<int, allocator> numbers(size, 2, allocator(queue));
  int *values = numbers.data();
  queue.parallel_for(size, [=](sycl::id<1> i) { values[i] *= i; }).wait();
  CHECK_EQ(numbers.back(), 2 * (size - 1));
}

static void check_large_capture(sycl::queue &queue) {
  struct {
    int values[3000];
  } table;
  test::device_array<int> array(queue, 3000);
  int *sums = array.data();
  for (int round = 1; round <= 2; ++round) {
    for (int i = 0; i < 3000; ++i)
      table.values[i] = round * i;
    queue.parallel_for(3000,
                       [=](sycl::id<1> i) { sums[i] += table.values[i]; });
  }
  array.check([](std::size_t i) { return 3 * i; });
}

int main() {
  sycl::queue queue{sycl::property::queue::in_order()};
  const bool has_shared =
      test::can_test(queue, sycl::aspect::usm_shared_allocations, "shared USM");
  check_kind(queue, alloc::device);
  check_kind(queue, alloc::host);
  check_spellings(queue, has_shared);
  if (has_shared) {
    check_kind(queue, alloc::shared);
    check_allocator(queue);
  }
  check_large_capture(queue);
}
