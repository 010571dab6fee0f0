#include <sycl/builtins/common.hpp>
#include <sycl/builtins/integer.hpp>
#include <sycl/builtins/native_math.hpp>
#include <sycl/builtins/relational.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <climits>
#include <cmath>

namespace {

static_assert(std::is_same_v<decltype(sycl::pow(2.0f, 2)), float>);
static_assert(std::is_same_v<decltype(sycl::fmax(2.0f, 1.0)), double>);
static_assert(std::is_same_v<decltype(sycl::sqrt(2)), double>);
static_assert(std::is_same_v<decltype(sycl::min('a', 'b')), char>);
static_assert(std::is_same_v<decltype(sycl::isnan(1.0f)), bool>);

#define EXPECT_UNQUALIFIED_CALLS_RESOLVE()                                     \
  static_assert(std::is_same_v<decltype(sqrt(2.0f)), float>);                  \
  EXPECT_EQ(sqrt(4) + sqrt(4.0) + sqrt(4.0L), 6);                              \
  EXPECT_EQ(pow(2.0f, 2) + pow(2.0f, 2.0) + pow(2, 2), 12);                    \
  EXPECT_EQ(min(1, 2) + max(1.0f, 2.0f) + clamp(5, 0, 3), 6);                  \
  EXPECT_EQ(abs(-1) + abs(-1L) + abs(-0.5f) + fabs(-1), 3.5);                  \
  EXPECT_EQ(ldexp(1.0f, 1) + ldexp(1, 1) + fma(1.0f, 2, 3), 9);                \
  EXPECT_FALSE(isnan(1.0f) || isinf(1.0) || signbit(1.0f))

TEST(Builtins, AreNotAmbiguousWithTheCLibrary) {
  using namespace sycl;
  EXPECT_UNQUALIFIED_CALLS_RESOLVE();
}

TEST(Builtins, AreNotAmbiguousWithNamespaceStd) {
  using namespace std;
  using namespace sycl;
  EXPECT_UNQUALIFIED_CALLS_RESOLVE();
}

TEST(Builtins, ByteFunctionsMatchWideArithmetic) {
  for (int a = -128; a < 128; ++a) {
    for (int b = -128; b < 128; ++b) {
      const auto x = static_cast<std::int8_t>(a),
                 y = static_cast<std::int8_t>(b);
      ASSERT_EQ(sycl::add_sat(x, y), std::clamp(a + b, -128, 127));
      ASSERT_EQ(sycl::sub_sat(x, y), std::clamp(a - b, -128, 127));
      ASSERT_EQ(sycl::hadd(x, y), (a + b) >> 1);
      ASSERT_EQ(sycl::rhadd(x, y), (a + b + 1) >> 1);
      ASSERT_EQ(sycl::mul_hi(x, y), (a * b) >> 8);
    }
  }
}

TEST(Builtins, BitCountsUseTheArgumentsWidth) {
  EXPECT_EQ(sycl::clz(std::uint8_t{1}), 7);
  EXPECT_EQ(sycl::ctz(short{0}), 16);
  EXPECT_EQ(sycl::popcount(std::int8_t{-1}), 8);
  EXPECT_EQ(sycl::rotate(std::uint8_t{0x81}, std::uint8_t{9}), 3);
}

TEST(Builtins, SpecialValuesFollowTheSpecification) {
  float whole = 0;
  EXPECT_LT(sycl::fract(-1e-20f, &whole), 1.0f);
  EXPECT_EQ(whole, -1.0f);
  EXPECT_EQ(sycl::fract(INFINITY, &whole), 0.0f);
  EXPECT_EQ(sycl::pown(-1.0f, INT_MAX), -1.0f);
  EXPECT_TRUE(sycl::isnan(sycl::powr(-2.0f, 2.0f)));
  EXPECT_TRUE(sycl::isnan(sycl::powr(0.0, 0.0)));
  EXPECT_TRUE(sycl::signbit(sycl::sign(-0.0)));
  EXPECT_EQ(sycl::sign(NAN), 0.0f);
  EXPECT_EQ(sycl::maxmag(-3.0, 2.0), -3.0);
  EXPECT_EQ(sycl::minmag(-2.0, 2.0), -2.0);
}

} // namespace
