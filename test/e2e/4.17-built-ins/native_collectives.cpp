// The reductions and scans that a target may have instructions for respect the
// width and the sign of each type.
// REQUIRES: aspect-fp64
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out

#include "device_array.hpp"

#include <cmath>
#include <cstdint>

namespace {

/// No multiple of a sub-group's size.
constexpr std::size_t size = 77;

/// Of both signs, or with the top bit set if T has none. Sums are exact.
template <class T>
T value_of(std::size_t i) {
  const auto small = static_cast<std::int64_t>((i + 1) * 37 % 101) - 50;
  return static_cast<T>(sizeof(T) == 8 ? small * 0x100000001 : small);
}

template <class T>
struct report {
  T total, inclusive, exclusive, last, of_lanes, through_lane;
  std::size_t first_lane, lanes;
};

template <class T, class Op>
void check(sycl::queue &queue, Op op) {
  test::device_array<report<T>> reports(queue, size);
  queue.parallel_for(sycl::nd_range<1>(size, size), [=, out = reports.data()](
                                                        sycl::nd_item<1> item) {
    const sycl::group<1> g = item.get_group();
    const sycl::sub_group lanes = item.get_sub_group();
    const std::size_t self = item.get_local_id(0);
    const T x = value_of<T>(self);
    out[self] = {sycl::reduce_over_group(g, x, op),
                 sycl::inclusive_scan_over_group(g, x, op),
                 sycl::exclusive_scan_over_group(g, x, op),
                 sycl::group_broadcast(g, x, size - 1),
                 sycl::reduce_over_group(lanes, x, op),
                 sycl::inclusive_scan_over_group(lanes, x, op),
                 self - lanes.get_local_linear_id(),
                 lanes.get_local_linear_range()};
  });

  const auto over = [=](std::size_t first, std::size_t end) {
    T result = sycl::known_identity_v<Op, T>;
    for (std::size_t i = first; i < end; ++i)
      result = op(result, value_of<T>(i));
    return result;
  };
  std::size_t self = 0;
  for (const report<T> &seen : reports.to_host()) {
    CHECK_EQ(seen.total, over(0, size));
    CHECK_EQ(seen.exclusive, over(0, self));
    CHECK_EQ(seen.inclusive, over(0, ++self));
    CHECK_EQ(seen.last, value_of<T>(size - 1));
    CHECK_EQ(seen.of_lanes,
             over(seen.first_lane, seen.first_lane + seen.lanes));
    CHECK_EQ(seen.through_lane, over(seen.first_lane, self));
  }
}

void check_only_nans(sycl::queue &queue) {
  test::device_array<float> values(queue, size, NAN);
  queue.parallel_for(sycl::nd_range<1>(size, size), [data = values.data()](
                                                        sycl::nd_item<1> item) {
    float &own = data[item.get_local_id(0)];
    own = sycl::reduce_over_group(item.get_group(), own, sycl::minimum<>());
  });
  for (float value : values.to_host())
    CHECK(std::isnan(value));
}

/// A NaN that comes last loses every comparison.
void check_last_nan(sycl::queue &queue) {
  std::vector<float> numbers(size, 2);
  numbers.back() = NAN;
  test::device_array<float> values(queue, numbers);
  queue.parallel_for(sycl::nd_range<1>(size, size), [data = values.data()](
                                                        sycl::nd_item<1> item) {
    float &own = data[item.get_local_id(0)];
    own = sycl::reduce_over_group(item.get_group(), own, sycl::maximum<>()) -
          sycl::reduce_over_group(item.get_group(), -own, sycl::minimum<>());
  });
  values.check([](std::size_t) { return 4; });
}

} // namespace

int main() {
  sycl::queue queue;
  check<std::int16_t>(queue, sycl::minimum<>());
  check<std::uint8_t>(queue, sycl::maximum<>());
  check<std::uint32_t>(queue, sycl::minimum<>());
  check<std::int32_t>(queue, sycl::bit_xor<>());
  check<std::int64_t>(queue, sycl::maximum<>());
  check<std::uint64_t>(queue, sycl::maximum<>());
  check<float>(queue, sycl::plus<>());
  check<float>(queue, sycl::minimum<>());
  check<double>(queue, sycl::plus<>());
  check<double>(queue, sycl::maximum<>());
  check_only_nans(queue);
  check_last_nan(queue);
}
