#include <sycl/marray.hpp>
#include <sycl/vec.hpp>

#include <gtest/gtest.h>

#include <complex>
#include <functional>
#include <numeric>
#include <utility>

namespace {

using sycl::float2, sycl::float3, sycl::float4, sycl::int2, sycl::int4;
using sycl::marray, sycl::vec;

template <class Expected, class Actual>
constexpr bool is(Actual) {
  return std::is_same_v<Expected, Actual>;
}

template <class Vector>
auto list(const Vector &vector) {
  std::vector<typename Vector::value_type> elements;
  elements.reserve(vector.size());
  for (std::size_t i = 0; i < vector.size(); ++i)
    elements.push_back(vector[i]);
  return elements;
}

template <class Vector, int... Indices>
using swizzle_t =
    decltype(std::declval<Vector &>().template swizzle<Indices...>());

static_assert(sizeof(float3) == 16 && alignof(float3) == 16);
static_assert(sizeof(sycl::half2) == 4 && alignof(sycl::half2) == 4);
static_assert(sizeof(sycl::double16) == 128 && alignof(sycl::double16) == 64);
static_assert(sizeof(sycl::mfloat3) == 12 && alignof(sycl::mfloat3) == 4);
static_assert(std::is_trivial_v<sycl::half4> &&
              std::is_standard_layout_v<float4>);
static_assert(std::is_trivially_copyable_v<sycl::mint2>);
static_assert(std::is_same_v<sycl::cl_long4, sycl::long4> &&
              std::is_same_v<sycl::opencl::cl_half, sycl::half>);

static_assert(std::is_constructible_v<float4, int, float2, double>);
static_assert(!std::is_constructible_v<float4, float2, float>);
static_assert(!std::is_constructible_v<float4, int2, int2>);
static_assert(!std::is_convertible_v<float, float4> &&
              !std::is_convertible_v<float4, float>);
static_assert(std::is_convertible_v<float, vec<float, 1>> &&
              std::is_convertible_v<vec<float, 1>, double>);
static_assert(static_cast<int>(vec<std::byte, 1>(std::byte{7})) == 7);
static_assert(static_cast<sycl::half>(vec<float, 1>(2)) == 2);
static_assert(is<int2>(vec{1, 2}) &&
              is<marray<char, 3>>(marray{'a', 'b', 'c'}));

static_assert(is<sycl::short2>(sycl::half2(1) < 2) &&
              is<sycl::long2>(!sycl::double2(1)));
static_assert(is<sycl::mbool2>(sycl::mfloat2(1) < 2));
static_assert(is<float2>(2.0 * float2(1)) && is<vec<int, 1>>(vec{1} + 1));
static_assert(is<float4>(vec{2.0f} * float4(1)));
static_assert(vec{3} * vec{0.5f} == 1.5f);
static_assert(!std::is_invocable_v<std::plus<>, float4, int4>);
static_assert(!std::is_invocable_v<std::plus<>, float4, float2>);
static_assert(!std::is_invocable_v<std::modulus<>, sycl::half2, sycl::half2>);
static_assert(!std::is_invocable_v<std::bit_not<>, sycl::mfloat2>);
static_assert(!std::is_invocable_v<std::negate<>, vec<std::byte, 2>>);

static_assert(std::is_assignable_v<swizzle_t<int4, 3, 0>, int2>);
static_assert(!std::is_assignable_v<swizzle_t<int4, 0, 0>, int2>);
static_assert(
    !std::is_assignable_v<swizzle_t<int4, 0, 0>, swizzle_t<int4, 0, 0>>);
static_assert(!std::is_assignable_v<swizzle_t<const int4, 3, 0>, int2>);
static_assert(!std::is_assignable_v<swizzle_t<int4, 3, 0>, int4>);

TEST(Vec, ReadsAnOperandBeforeChangingIt) {
  int4 v{1, 2, 3, 4};
  v += v.x();
  EXPECT_EQ(list(v), (std::vector{2, 3, 4, 5}));
  v = v.swizzle<3, 2, 1, 0>();
  v.lo() -= v.swizzle<1, 0>();
  EXPECT_EQ(list(v), (std::vector{1, -1, 3, 2}));
}

TEST(Vec, AssignsThroughSwizzlesOfOneType) {
  int4 from{1, 2, 3, 4}, to(0);
  to.odd() = from.odd();
  EXPECT_EQ(list(to), (std::vector{0, 2, 0, 4}));
}

TEST(Vec, TreatsOneElementAsAScalar) {
  int2 v{3, 4};
  const vec<int, 1> first{v.lo()};
  const long second = v.hi();
  v.lo() = first * v.hi() + second;
  v.hi() = 2.0;
  EXPECT_EQ(list(v), (std::vector{16, 2}));
  EXPECT_TRUE(v.lo() == 16);
}

TEST(Vec, OfThreeHasHalvesOfTwo) {
  sycl::int3 v{1, 2, 3};
  v.hi() = int2{7, 8};
  EXPECT_EQ(list(v), (std::vector{1, 2, 7}));
  EXPECT_EQ((v.swizzle<2, 1, 0>().hi().x()), 1);
}

struct colour : float4 {
  using float4::float4;
};

TEST(Vec, LendsItsOperatorsToADerivedClass) {
  colour c(1, 2, 3, 4);
  c *= c;
  EXPECT_EQ(list(c + 1), (std::vector<float>{2, 5, 10, 17}));
}

// Ports from CUDA bring such definitions with them.
int2 operator*(int2 a, int2 b) { return int2(a.x() * b.y()); }

TEST(Vec, YieldsToAProgramsOwnOperator) {
  EXPECT_EQ(list(int2(2, 3) * int2(4, 5)), (std::vector{10, 10}));
}

TEST(Marray, StartsAtZeroAndIterates) {
  marray<int, 5> m;
  EXPECT_EQ(list(m), std::vector(5, 0));
  std::iota(m.begin(), m.end(), 1);
  EXPECT_EQ(list(marray<int, 6>(m << 1, 0)), (std::vector{2, 4, 6, 8, 10, 0}));
}

TEST(Marray, HoldsAnyNumericType) {
  using complex = std::complex<float>;
  marray<complex, 2> m{complex(0, 1), 2.0f};
  m *= m;
  EXPECT_EQ(list(m + 1.0f), (std::vector<complex>{0, 5}));
}

} // namespace
