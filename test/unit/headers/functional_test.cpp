#include <sycl/ext/oneapi/bfloat16.hpp>
#include <sycl/functional.hpp>
#include <sycl/half.hpp>
#include <sycl/marray.hpp>
#include <sycl/vec.hpp>

#include <gtest/gtest.h>

#include <limits>

namespace {

static_assert(sycl::has_known_identity_v<std::plus<>, const float>);
static_assert(!sycl::has_known_identity_v<sycl::bit_or<>, float>);
static_assert(!sycl::has_known_identity_v<sycl::logical_or<>, int>);
static_assert(!sycl::has_known_identity_v<std::minus<>, int>);
static_assert(!sycl::has_known_identity_v<sycl::plus<>, int *>);
static_assert(!sycl::has_known_identity_v<sycl::bit_or<>, sycl::float2>);
static_assert(!sycl::has_known_identity_v<sycl::plus<int>, sycl::int2>);
static_assert(sycl::known_identity_v<sycl::bit_and<>, sycl::uchar3>[2] == 0xff);
static_assert(
    sycl::known_identity_v<sycl::logical_and<>, sycl::marray<bool, 5>>[4]);
static_assert(sycl::known_identity_v<sycl::multiplies<>, sycl::half2>[1] == 1);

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
  expect_neutral<sycl::minimum<>, sycl::half>({infinity, -1});
  expect_neutral<sycl::maximum<>, sycl::ext::oneapi::bfloat16>({-infinity, 1});
}

TEST(Functional, TransparentFormsTakeMixedTypes) {
  EXPECT_EQ(sycl::minimum()(1, 0.5), 0.5);
  EXPECT_EQ(sycl::maximum()(1, 0.5), 1.0);
}

TEST(Functional, ExtremaTakeElementsApart) {
  const sycl::int2 a(1, 5), b(3, 2);
  const sycl::int2 low = sycl::minimum<sycl::int2>()(a, b);
  EXPECT_TRUE(low[0] == 1 && low[1] == 2);
  const sycl::int2 crossed = sycl::maximum()(a.swizzle<1, 0>(), b);
  EXPECT_TRUE(crossed[0] == 5 && crossed[1] == 2);
  const auto high = sycl::maximum()(sycl::marray<float, 3>(1, 5, 0),
                                    sycl::marray<float, 3>(2));
  EXPECT_TRUE(high[0] == 2 && high[1] == 5 && high[2] == 2);
}

} // namespace
