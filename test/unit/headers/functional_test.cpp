#include <sycl/functional.hpp>

#include <gtest/gtest.h>

#include <limits>

namespace {

static_assert(sycl::has_known_identity_v<std::plus<>, const float>);
static_assert(!sycl::has_known_identity_v<sycl::bit_or<>, float>);
static_assert(!sycl::has_known_identity_v<sycl::logical_or<>, int>);
static_assert(!sycl::has_known_identity_v<std::minus<>, int>);
static_assert(!sycl::has_known_identity_v<sycl::plus<>, int *>);

template <class Op, class T>
void expect_neutral(std::initializer_list<T> values) {
  for (const T value : values)
    EXPECT_EQ(static_cast<T>(Op{}(sycl::known_identity_v<Op, T>, value)),
              value);
}

TEST(Functional, IdentitiesChangeNothing) {
  constexpr float infinity = std::numeric_limits<float>::infinity();
  expect_neutral<sycl::plus<>>({-2.5, 7.0});
  expect_neutral<sycl::multiplies<int>>({-3, 0});
  expect_neutral<sycl::bit_and<>, unsigned char>({0xff, 0x81});
  expect_neutral<sycl::bit_xor<long>>({-1L, 5L});
  expect_neutral<sycl::logical_and<>>({false, true});
  expect_neutral<sycl::logical_or<bool>>({false, true});
  expect_neutral<sycl::minimum<>>({infinity, -infinity});
  expect_neutral<sycl::maximum<float>>({infinity, -infinity});
  expect_neutral<sycl::minimum<>>({~0ull, 0ull});
  expect_neutral<sycl::maximum<>, short>({-32768, 32767});
}

TEST(Functional, TransparentFormsTakeMixedTypes) {
  EXPECT_EQ(sycl::minimum()(1, 0.5), 0.5);
  EXPECT_EQ(sycl::maximum()(1, 0.5), 1.0);
}

} // namespace
