// Reductions over a range: every shape, operation and kind of identity.
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out

#include "device_array.hpp"

#include <algorithm>
#include <numeric>

constexpr sycl::property::reduction::initialize_to_identity from_identity;

int value_of(std::size_t i) { return static_cast<int>(i * 7919 % 1009) - 500; }

/// One reduction adds to the original value, and the other discards it.
template <int Dimensions>
void check_shape(sycl::queue &queue, sycl::range<Dimensions> extent) {
  test::device_array<long> results(queue, 2, 1000);
  queue.parallel_for(
      extent, sycl::reduction(results.data(), sycl::plus<>()),
      sycl::reduction(results.data() + 1, sycl::plus<long>(), from_identity),
      [=](sycl::item<Dimensions> item, auto &sum, auto &count) {
        sum += value_of(item.get_linear_id());
        if (item.get_range() == extent &&
            item[Dimensions - 1] < extent[Dimensions - 1])
          ++count;
      });
  long expected[] = {1000, static_cast<long>(extent.size())};
  for (std::size_t i = 0; i < extent.size(); ++i)
    expected[0] += value_of(i);
  results.check([&](std::size_t i) { return expected[i]; });
}

template <class T, class Operation, class Contribution>
void check_operation(sycl::queue &queue, T original, Operation operation,
                     Contribution contribution) {
  for (const std::size_t size : {0, 1, 30011}) {
    test::device_array<T> result(queue, 1, original);
    queue.parallel_for(sycl::range{size},
                       sycl::reduction(result.data(), operation),
                       [=](sycl::id<1> i, auto &reducer) {
                         reducer.combine(contribution(i));
                       });
    T expected = original;
    for (std::size_t i = 0; i < size; ++i)
      expected = operation(expected, contribution(i));
    CHECK_EQ(result.to_host()[0], expected);
  }
}

struct located {
  int value;
  std::size_t index;
};

void check_given_identity(sycl::queue &queue) {
  const auto first_largest = [](located a, located b) {
    return b.value > a.value || (b.value == a.value && b.index < a.index) ? b
                                                                          : a;
  };
  constexpr std::size_t size = 5000;
  test::device_array<located> best(queue, 1, {9999, 0});
  queue.parallel_for(
      sycl::range{size},
      sycl::reduction(best.data(), located{-9999, 0}, first_largest,
                      from_identity),
      [](sycl::id<1> i, auto &reducer) { reducer.combine({value_of(i), i}); });
  located expected{-9999, 0};
  for (std::size_t i = 0; i < size; ++i)
    expected = first_largest(expected, {value_of(i), i});
  CHECK_EQ(best.to_host()[0].value, expected.value);
  CHECK_EQ(best.to_host()[0].index, expected.index);
}

/// The sum is inexact, so equal bits show that the order is fixed. The launches
/// may overlap, so they show too that none disturbs another's workspace.
void check_repeatable(sycl::queue &queue) {
  constexpr std::size_t size = 300007, launches = 20;
  test::device_array<float> sums(queue, launches);
  for (std::size_t launch = 0; launch < launches; ++launch)
    queue.parallel_for(
        sycl::range{size},
        sycl::reduction(sums.data() + launch, sycl::plus<>()),
        [](sycl::id<1> i, auto &sum) { sum += 1.0f / (1 + i % 1000); });
  double exact = 0;
  for (std::size_t i = 0; i < size; ++i)
    exact += 1.0 / (1 + i % 1000);
  const float first = sums.to_host()[0];
  CHECK(std::abs(first - exact) < 1e-3 * exact);
  sums.check([=](std::size_t) { return first; });
}

void check_buffers(sycl::queue &queue) {
  std::vector<double> values(10007);
  std::iota(values.begin(), values.end(), 0.0);
  sycl::buffer<double> input(values.data(), values.size()), result(1);
  for (int repeat = 0; repeat < 2; ++repeat)
    queue.submit([&](sycl::handler &cgh) {
      const sycl::accessor in(input, cgh, sycl::read_only);
      cgh.parallel_for(
          input.get_range(),
          sycl::reduction(result, cgh, sycl::plus<double>(), from_identity),
          [=](sycl::id<1> i, auto &sum) { sum += in[i] * in[i]; });
    });
  CHECK_EQ(
      sycl::host_accessor(result)[0],
      std::inner_product(values.begin(), values.end(), values.begin(), 0.0));

  bool refused = false;
  try {
    queue.submit([&](sycl::handler &cgh) {
      sycl::reduction(input, cgh, 0, sycl::plus<>());
    });
  } catch (const sycl::exception &error) {
    refused = error.code() == sycl::errc::invalid;
  }
  CHECK(refused);
}

int main() {
  sycl::queue queue;
  for (const std::size_t size : {0, 1, 2, 33, 1025, 3000017})
    check_shape(queue, sycl::range{size});
  for (const sycl::range<2> extent :
       {sycl::range{1013, 1201}, {4001, 1}, {5, 0}})
    check_shape(queue, extent);
  check_shape(queue, sycl::range{101, 103, 107});

  check_operation(queue, 3u, sycl::multiplies<>(), [](std::size_t i) {
    return static_cast<unsigned>(2 * i + 1);
  });
  check_operation(queue, 600.0f, sycl::minimum<>(),
                  [](std::size_t i) { return 600.0f + value_of(i); });
  check_operation<short>(queue, -999, sycl::maximum<short>(),
                         [](std::size_t i) { return value_of(i) - 600; });
  check_operation<unsigned char>(queue, 1, sycl::bit_xor<>(),
                                 [](std::size_t i) { return value_of(i); });
  check_operation(queue, -1, sycl::bit_and<>(),
                  [](std::size_t i) { return ~(1 << i % 20); });
  // No identity is known for a lambda.
  check_operation(
      queue, -2000, [](int a, int b) { return std::max(a, b); },
      [](std::size_t i) { return value_of(i) - 600; });

  check_given_identity(queue);
  check_repeatable(queue);
  if (test::can_test(queue, sycl::aspect::fp64, "double"))
    check_buffers(queue);
}
