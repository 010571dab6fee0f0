// Reductions over spans of any length, beside those of vectors and halves, over
// a range with an offset and over an nd_range.
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out

#include "device_array.hpp"

#include <algorithm>

constexpr sycl::property::reduction::initialize_to_identity from_identity;
constexpr std::size_t offset = 1000, short_span = 5, long_span = 3001;

int value_of(std::size_t i) { return static_cast<int>(i * 7919 % 1009) - 500; }

/// No identity is known for it.
constexpr auto larger = [](auto a, auto b) { return a < b ? b : a; };

template <std::size_t Extent, class T>
sycl::span<T, Extent> span_of(const test::device_array<T> &array) {
  return sycl::span<T, Extent>(array.data(), Extent);
}

/// Checks bins to which item i gave value(i), in bin i % Extent. The element
/// after them must be untouched.
template <std::size_t Extent, class T, class Operation, class Value>
void check_bins(const test::device_array<T> &bins, std::size_t count, T start,
                T original, Operation operation, Value value) {
  std::vector<T> expected(Extent, start);
  expected.push_back(original);
  for (std::size_t i = offset; i < offset + count; ++i)
    expected[i % Extent] = operation(expected[i % Extent], value(i));
  bins.check([&](std::size_t i) { return expected[i]; });
}

void check_launch(sycl::queue &queue, std::size_t count, bool has_groups) {
  test::device_array<int> few(queue, short_span + 1, 9);
  test::device_array<unsigned> histogram(queue, long_span + 1, 9);
  test::device_array<short> peaks(queue, 101, -400);
  test::device_array<long long> wide_peaks(queue, 21, -400);
  test::device_array<sycl::int3> lowest(queue, 1, sycl::int3(9));
  test::device_array<sycl::marray<float, 3>> sums(queue, 1, {1, 2, 3});
  test::device_array<sycl::half> highest(queue, 1, 9);

  const auto contribute = [](std::size_t i, auto &small, auto &low, auto &bins,
                             auto &sum, auto &peak, auto &high, auto &wide) {
    static_assert(std::decay_t<decltype(small)>::dimensions == 1 &&
                  decltype(bins[0])::dimensions == 0);
    const int value = value_of(i);
    small[i % short_span] += value;
    ++bins[i % long_span];
    peak[i % 100].combine(static_cast<short>(value));
    wide[i % 20].combine(value);
    low.combine({value, -value, low.identity()[2]});
    sum += sycl::marray<float, 3>(1, 0, 2);
    high.combine(value);
  };
  queue.submit([&](sycl::handler &cgh) {
    const auto launch = [&](const auto &...reductions) {
      if (has_groups)
        cgh.parallel_for(sycl::nd_range<1>(count, 70, offset), reductions...,
                         [=](sycl::nd_item<1> item, auto &...reducers) {
                           contribute(item.get_global_id(0), reducers...);
                         });
      else
        cgh.parallel_for(sycl::range{count}, sycl::id{offset}, reductions...,
                         [=](sycl::id<1> i, auto &...reducers) {
                           contribute(i, reducers...);
                         });
    };
    launch(sycl::reduction(span_of<short_span>(few), sycl::plus<>()),
           sycl::reduction(lowest.data(), sycl::minimum<>(), from_identity),
           sycl::reduction(span_of<long_span>(histogram), 0, sycl::plus<>(),
                           from_identity),
           sycl::reduction(sums.data(), sycl::plus<>()),
           sycl::reduction(span_of<100>(peaks), larger),
           sycl::reduction(highest.data(), sycl::maximum<sycl::half>()),
           sycl::reduction(span_of<20>(wide_peaks), larger));
  });

  check_bins<short_span>(few, count, 9, 9, std::plus<>(), value_of);
  check_bins<long_span>(histogram, count, 0U, 9U, std::plus<>(),
                        [](std::size_t) { return 1U; });
  check_bins<100, short>(peaks, count, -400, -400, larger, value_of);
  check_bins<20, long long>(wide_peaks, count, -400, -400, larger, value_of);

  constexpr int none = std::numeric_limits<int>::max();
  int low = none, negated_low = none, high = 9;
  for (std::size_t i = offset; i < offset + count; ++i) {
    low = std::min(low, value_of(i));
    negated_low = std::min(negated_low, -value_of(i));
    high = std::max(high, value_of(i));
  }
  const sycl::int3 found = lowest.to_host()[0];
  CHECK(found[0] == low && found[1] == negated_low && found[2] == none);
  const sycl::marray<float, 3> total = sums.to_host()[0];
  CHECK_EQ(total[0], 1 + count);
  CHECK_EQ(total[1], 2);
  CHECK_EQ(total[2], 3 + 2 * count);
  CHECK_EQ(static_cast<float>(highest.to_host()[0]), high);
}

int main() {
  sycl::queue queue;
  for (const bool has_groups : {false, true})
    for (const std::size_t count : {0, 70, 70 * 301})
      check_launch(queue, count, has_groups);
}
