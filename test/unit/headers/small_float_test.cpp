#include <sycl/ext/oneapi/bfloat16.hpp>
#include <sycl/half_type.hpp>

#include <gtest/gtest.h>

#include <cmath>
#include <sstream>
#include <unordered_set>

namespace {

using sycl::half;
using sycl::ext::oneapi::bfloat16;

template <class Expected, class Actual>
constexpr bool is(Actual) {
  return std::is_same_v<Expected, Actual>;
}

constexpr half h = 1.5;
constexpr bfloat16 b = 3;
enum { two = 2 };

static_assert(sizeof(half) == 2 && std::is_trivial_v<half>);
static_assert(sizeof(bfloat16) == 2 && std::is_trivial_v<bfloat16>);

static_assert(is<half>(h + h) && is<half>(2 * h) && is<half>(h / two));
static_assert(is<float>(h * 2.0f) && is<double>(2.0 - h) && is<half>(-h));
static_assert(is<bfloat16>(b * 2.0f) && is<bfloat16>(h + b));
static_assert(h * h == 2.25 && 1 < h && h < b && h != 1u && !half(0));
static_assert(static_cast<half>(b) == 3 && static_cast<bfloat16>(h) == 1.5f);
static_assert(half(30000) / 120000 == 0.25f, "the integer is not rounded");

using half_limits = std::numeric_limits<half>;
static_assert(half_limits::max() == 65504 && half_limits::lowest() == -65504);
static_assert(half_limits::min() == 0x1p-14f &&
              half_limits::denorm_min() == 0x1p-24f);
static_assert(half_limits::epsilon() == 0x1p-10f &&
              half_limits::round_error() == 0.5f);
static_assert(half_limits::digits10 == 3 && half_limits::max_digits10 == 5);
static_assert(half_limits::min_exponent == -13 &&
              half_limits::max_exponent == 16);
static_assert(half_limits::min_exponent10 == -4 &&
              half_limits::max_exponent10 == 4);

using bfloat16_limits = std::numeric_limits<bfloat16>;
static_assert(bfloat16_limits::max() == 0x1.fep127f &&
              bfloat16_limits::min() == 0x1p-126f);
static_assert(bfloat16_limits::epsilon() == 0x1p-7f);
static_assert(bfloat16_limits::digits10 == 2 &&
              bfloat16_limits::max_digits10 == 4);
static_assert(bfloat16_limits::min_exponent10 == -37 &&
              bfloat16_limits::max_exponent10 == 38);

template <class T>
struct SmallFloat : testing::Test {}; // NOLINT(readability-identifier-naming)
using small_floats = testing::Types<half, bfloat16>;
TYPED_TEST_SUITE(SmallFloat, small_floats, );

TYPED_TEST(SmallFloat, AssignsWithAnyNumber) {
  TypeParam x = 1;
  x += 2.5;
  x *= x - 1.5f;
  x /= 2u;
  EXPECT_EQ(x--, 3.5f);
  float sum = 1;
  sum += x;
  EXPECT_EQ(sum, 3.5f);
}

TYPED_TEST(SmallFloat, HasInfinitiesAndNaNs) {
  using limits = std::numeric_limits<TypeParam>;
  EXPECT_EQ(limits::max() * 2, limits::infinity());
  EXPECT_TRUE(std::isinf(limits::infinity()));
  EXPECT_TRUE(std::isnan(limits::quiet_NaN()));
  EXPECT_TRUE(std::isnan(limits::signaling_NaN()));
  // Its payload lies wholly in the bits that are dropped.
  EXPECT_TRUE(std::isnan(TypeParam(__builtin_bit_cast(float, 0x7f800001))));
}

TYPED_TEST(SmallFloat, HashesEqualValuesAlike) {
  const std::unordered_set<TypeParam> set = {0.0f, -0.0f, 1, 1.0, -1};
  EXPECT_EQ(set.size(), 3u);
}

TYPED_TEST(SmallFloat, IsReadAndWrittenAsText) {
  std::stringstream text;
  text << TypeParam(-2.75f) << " x";
  EXPECT_EQ(text.str(), "-2.75 x");
  TypeParam x = 0;
  EXPECT_TRUE(text >> x);
  EXPECT_EQ(x, -2.75f);
  EXPECT_FALSE(text >> x);
}

} // namespace
