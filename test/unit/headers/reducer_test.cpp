#include <sycl/detail/reduction_bodies.hpp>
#include <sycl/reduction.hpp>

#include <gtest/gtest.h>

#include <vector>

namespace {

using sycl::detail::factory;

const auto larger = [](int a, int b) { return a < b ? b : a; };

TEST(Reducer, AddsToTheOriginalValue) {
  double total = 10;
  const auto variable = sycl::reduction(&total, sycl::plus<>());
  auto partial = variable.empty;
  auto sum =
      factory::make<sycl::reducer<double, sycl::plus<>>>(variable, partial);
  sum += 2.5;
  ++sum;
  variable.store(partial);
  EXPECT_EQ(sum.identity(), 0);
  EXPECT_EQ(total, 13.5);
}

TEST(Reducer, InventsNoValueWithoutAnIdentity) {
  int best = -7;
  const auto variable = sycl::reduction(&best, larger);
  variable.store(variable.combine(variable.empty, variable.empty));
  EXPECT_EQ(best, -7);
  variable.store(variable.combine(variable.empty, -3));
  EXPECT_EQ(best, -3);
}

TEST(Reducer, CannotStartFromAnUnknownIdentity) {
  int best = 0;
  EXPECT_THROW(
      sycl::reduction(&best, larger,
                      sycl::property::reduction::initialize_to_identity{}),
      sycl::exception);
}

template <int Dimensions>
void expect_slices_match_positions(sycl::range<Dimensions> extent) {
  for (const std::size_t step : {1, 2, 7, 64, 1000}) {
    for (const std::size_t begin : {0, 1, 6, 500}) {
      std::vector<std::size_t> visited, expected;
      sycl::detail::for_each_in_slice(
          begin, extent.size(), step, extent, [&](sycl::id<Dimensions> index) {
            for (int d = 0; d < Dimensions; ++d)
              ASSERT_LT(index[d], extent[d]);
            visited.push_back(sycl::detail::linearize(index, extent));
          });
      for (std::size_t i = begin; i < extent.size(); i += step)
        expected.push_back(i);
      EXPECT_EQ(visited, expected) << "from " << begin << " by " << step;
    }
  }
}

TEST(Slice, VisitsExactlyItsPositions) {
  expect_slices_match_positions(sycl::range{101});
  expect_slices_match_positions(sycl::range{13, 7});
  expect_slices_match_positions(sycl::range{29, 1});
  expect_slices_match_positions(sycl::range{5, 3, 11});
  expect_slices_match_positions(sycl::range{4, 0, 4});
}

} // namespace
