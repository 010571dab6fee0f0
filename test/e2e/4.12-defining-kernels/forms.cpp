// Kernels may be lambdas or function objects, named or not, and may capture
// structs of any size.
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out

#include "device_array.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <tuple>

constexpr std::size_t size = 100;

struct add_index {
  int *out;
  void operator()(sycl::id<1> i) const { out[i] += i; }
};

template <class T, int Factor>
class scale_name;

template <class T, int Factor>
void check_template(sycl::queue &queue) {
  test::device_array<T> values(queue, size, 1);
  T *out = values.data();
  queue
      .parallel_for<scale_name<T, Factor>>(
          size, [=](sycl::id<1> i) { out[i] *= Factor; })
      .wait();
  queue.parallel_for(size, [=](sycl::id<1> i) { out[i] += Factor; });
  values.check([](std::size_t) { return 2 * Factor; });
}

void check_names(sycl::queue &queue) {
  test::device_array<int> values(queue, size);
  int *out = values.data();
  queue.single_task<class named_task>([=] { out[0] += 1; }).wait();
  queue.single_task([=] { out[0] += 10; }).wait();
  queue.single_task([] {}).wait();
  queue.parallel_for(size, add_index{out}).wait();
  queue.parallel_for<class named_object>(size, add_index{out});
  values.check([](std::size_t i) { return i == 0 ? 11 : 2 * i; });
}

struct mixed {
  char tag;
  long wide;
  struct {
    short pair[2];
    bool flag;
  } inner;
  unsigned low : 3, high : 9;
  alignas(32) float aligned;
};

void check_struct_capture(sycl::queue &queue) {
  const char before = 2;
  constexpr long large = 1L << (8 * sizeof(long) - 2);
  const mixed value{'a', large, {{-5, 6}, true}, 7, 300, 8.0f};
  const long expected[] = {2, 'a', large, -5, 6, 1, 7, 300, 8};
  test::device_array<long> fields(queue, std::size(expected));
  queue.single_task([=, out = fields.data()] {
    const long seen[] = {before,
                         value.tag,
                         value.wide,
                         value.inner.pair[0],
                         value.inner.pair[1],
                         value.inner.flag,
                         value.low,
                         value.high,
                         static_cast<long>(value.aligned)};
    std::memcpy(out, seen, sizeof seen);
  });
  fields.check([&](std::size_t i) { return expected[i]; });
}

/// Several launches are in flight, so each needs its own copy of the table.
template <std::size_t Entries>
void check_large_capture(sycl::queue &queue) {
  constexpr std::size_t launches = 4;
  test::device_array<int> copies(queue, launches * Entries);
  for (std::size_t launch = 0; launch < launches; ++launch) {
    std::array<int, Entries> table;
    for (std::size_t i = 0; i < Entries; ++i)
      table[i] = 3 * (launch * Entries + i);
    queue.parallel_for(Entries, [table, out = copies.data() + launch * Entries](
                                    sycl::id<1> i) { out[i] = table[i]; });
  }
  copies.check([](std::size_t i) { return 3 * i; });
}

int use_standard_library(int i) {
  std::pair<int, int> bounds{std::abs(i - 50), i % 7};
  if (bounds.second < bounds.first)
    std::swap(bounds.first, bounds.second);
  const auto [low, high] = std::make_tuple(bounds.first, bounds.second);
  return std::max(low, 3) * std::min(high, 20);
}

int main() {
  sycl::queue queue;
  check_names(queue);
  check_template<int, 3>(queue);
  check_template<int, 4>(queue);
  check_template<float, 3>(queue);
  check_struct_capture(queue);
  check_large_capture<1500>(queue);
  check_large_capture<10000>(queue);

  test::device_array<int> values(queue, size);
  queue.parallel_for(
      size, [out = values.data()](int i) { out[i] = use_standard_library(i); });
  values.check(use_standard_library);
}
