#include <sycl/builtins/common.hpp>
#include <sycl/builtins/geometric.hpp>
#include <sycl/builtins/integer.hpp>
#include <sycl/builtins/native_math.hpp>
#include <sycl/builtins/relational.hpp>
#include <sycl/builtins/two_results.hpp>
#include <sycl/marray.hpp>
#include <sycl/multi_ptr.hpp>
#include <sycl/vec.hpp>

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

using sycl::half;

// Declared only, for decltype.
template <class T>
T a();
template <class T>
struct converts_to {
  operator T() const { return {}; }
};

#define RETURNS(call, ...)                                                     \
  static_assert(std::is_same_v<decltype(call), __VA_ARGS__>)

RETURNS(sycl::pow(a<half>(), 2), half);
RETURNS(sycl::pow(a<half>(), 2.0f), float);
RETURNS(sycl::max(a<half>(), a<half>()), half);
RETURNS(sycl::sin(a<converts_to<half>>()), half);
RETURNS(sycl::sin(a<converts_to<float>>()), float);
RETURNS(sycl::nan(a<converts_to<std::uint64_t>>()), double);
RETURNS(sycl::nan(a<sycl::ushort2>()), sycl::half2);
RETURNS(sycl::fmax(a<sycl::float4>().lo(), 0), sycl::float2);
RETURNS(sycl::ilogb(a<sycl::mdouble3>()), sycl::marray<int, 3>);
RETURNS(sycl::isnan(a<sycl::half4>()), sycl::vec<std::int16_t, 4>);
RETURNS(sycl::isless(a<sycl::double2>(), 0), sycl::vec<std::int64_t, 2>);
RETURNS(sycl::isnan(a<sycl::mfloat2>()), sycl::marray<bool, 2>);
RETURNS(sycl::any(a<sycl::int2>()), int);
RETURNS(sycl::all(a<sycl::mint2>()), bool);
RETURNS(sycl::dot(a<sycl::half3>(), a<sycl::half3>()), half);
RETURNS(sycl::upsample(a<sycl::short2>(), a<sycl::ushort2>()), sycl::int2);

// The template parameters that the specification declares.
RETURNS(sycl::min<long>(1, 2L), long);
RETURNS(sycl::step<sycl::float2>(1, a<sycl::float2>()), sycl::float2);
RETURNS(sycl::frexp<int *>(1.0f, a<int *>()), float);
RETURNS(sycl::remquo<sycl::raw_local_ptr<int>>(1.0, 1.0, {}), double);

namespace user {
template <class T>
bool clamp(T, T, T);
RETURNS(clamp<half>(a<half>(), 0, 1), bool);
} // namespace user

template <class... Args>
constexpr auto has_fmax(int) -> decltype(sycl::fmax(a<Args>()...), true) {
  return true;
}
template <class...>
constexpr bool has_fmax(...) {
  return false;
}
static_assert(has_fmax<sycl::float2, sycl::float2>(0));
static_assert(!has_fmax<sycl::float2, sycl::float3>(0));
static_assert(!has_fmax<sycl::float2, sycl::double2>(0));
static_assert(!has_fmax<sycl::float2, sycl::mfloat2>(0));
static_assert(!has_fmax<sycl::int2, sycl::int2>(0));

#define EXPECT_UNQUALIFIED_CALLS_RESOLVE()                                     \
  static_assert(std::is_same_v<decltype(sqrt(2.0f)), float>);                  \
  EXPECT_EQ(sqrt(4) + sqrt(4.0) + sqrt(4.0L), 6);                              \
  EXPECT_EQ(pow(2.0f, 2) + pow(2.0f, 2.0) + pow(2, 2), 12);                    \
  EXPECT_EQ(min(1, 2) + max(1.0f, 2.0f) + clamp(5, 0, 3), 6);                  \
  EXPECT_EQ(abs(-1) + abs(-1L) + abs(-0.5f) + fabs(-1), 3.5);                  \
  EXPECT_EQ(ldexp(1.0f, 1) + ldexp(1, 1) + fma(1.0f, 2, 3), 9);                \
  int exponent = 0;                                                            \
  EXPECT_EQ(frexp(8.0f, &exponent) + frexp(8, &exponent), 1);                  \
  EXPECT_EQ(distance(sqrt(sycl::float2(16, 9)), sycl::float2(0)), 5);          \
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
      ASSERT_EQ(sycl::mad_sat(x, y, y), std::clamp(a * b + b, -128, 127));
      ASSERT_EQ(sycl::upsample(x, std::uint8_t(y)), a * 256 + (b & 255));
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

TEST(Builtins, HalfHasItsOwnLimits) {
  using limits = std::numeric_limits<half>;
  half whole = 0;
  EXPECT_EQ(sycl::fract(-limits::min(), &whole), 1 - limits::epsilon() / 2);
  EXPECT_FALSE(sycl::isnormal(limits::min() / 2));
  EXPECT_EQ(sycl::nextafter(half(0), half(-1)), -limits::denorm_min());
  EXPECT_EQ(sycl::nextafter(limits::infinity(), half(0)), limits::max());
  EXPECT_EQ(sycl::pown(half(-1), 4097), -1);
  EXPECT_TRUE(sycl::isnan(sycl::nan(std::uint16_t{0})));
  // The product is a tie, which only the addend breaks.
  EXPECT_EQ(sycl::fma(half(683), half(3), limits::denorm_min()), 2050);
  EXPECT_EQ(sycl::fma(half(293), half(7), -limits::denorm_min()), 2050);
}

TEST(Builtins, ExtremeArgumentsKeepTheirDigits) {
  EXPECT_EQ(sycl::rootn(0x1p999, 3), 0x1p333);
  EXPECT_FLOAT_EQ(sycl::rootn(-1e-35f, 7), -1e-5f);
  EXPECT_EQ(sycl::cospi(std::numeric_limits<float>::max()), 1);
  EXPECT_EQ(sycl::sinpi(0x1p22f + 1.5f), -1);
  EXPECT_EQ(sycl::atan2pi(INFINITY, -INFINITY), 0.75f);
  EXPECT_EQ(sycl::atan2pi(-HUGE_VAL, -HUGE_VAL), -0.75);
  int quotient = 0;
  EXPECT_EQ(sycl::remquo(0x1p60 + 0x1p8 * 100, -0x1p8, &quotient), 0);
  EXPECT_EQ(quotient, -100);
}

} // namespace
