// The built-in functions take vecs, swizzles and marrays, in a kernel and on
// the host.
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out

#include "on_device.hpp"

#include <limits>

template <class A, class B>
bool same(const A &a, const B &b) {
  static_assert(std::is_same_v<A, B>);
  return sycl::all(a == b);
}

template <class V>
bool is_near(const V &actual, const V &expected, float tolerance = 2e-3f) {
  return sycl::all(sycl::islessequal(sycl::fabs(actual - expected), tolerance));
}

/// V is a vec or an marray of four, and Ints its like of int.
template <class V, class Ints>
int check_reals(int one) {
  using real = typename V::value_type;
  const V unit(real(one * 1.0f)), x = V(1, -4, 9, 0.25f) * unit;
  EXPECT(same(sycl::fabs(x), V(1, 4, 9, 0.25f)));
  EXPECT(is_near(sycl::sqrt(sycl::fabs(x)), V(1, 2, 3, 0.5f)));
  EXPECT(same(sycl::fma(x, x, unit), V(2, 17, 82, 1.0625f)));
  EXPECT(same(sycl::fmax(x, real(0.5f)), V(1, 0.5f, 9, 0.5f)));
  EXPECT(same(sycl::clamp(x, real(0), real(2)), V(1, 0, 2, 0.25f)));
  EXPECT(same(sycl::mix(x, unit, real(0.5f)), V(1, -1.5f, 5, 0.625f)));
  EXPECT(same(sycl::step(real(1), x), V(1, 0, 1, 0)));
  EXPECT(is_near(sycl::smoothstep(real(0), real(2), x), V(0.5f, 0, 1, 0.043f)));
  EXPECT(same(sycl::ilogb(x), Ints(0, 2, 3, -2)));
  EXPECT(same(sycl::ldexp(x, 1), x + x));
  EXPECT(same(sycl::pown(x, Ints(0, 3, 2, 1)), V(1, -64, 81, 0.25f)));

  V second;
  Ints ints;
  EXPECT(same(sycl::fract(x, &second), V(0, 0, 0, 0.25f)));
  EXPECT(same(second, V(1, -4, 9, 0)));
  EXPECT(same(sycl::frexp(x, sycl::raw_private_ptr<Ints>(&ints)),
              V(0.5f, -0.5f, 0.5625f, 0.5f)));
  EXPECT(same(ints, Ints(1, 3, 4, -1)));
  EXPECT(same(sycl::remquo(x, unit / real(8), &ints), V(real(0))));
  EXPECT(same(ints, Ints(8, -32, 72, 2)));

  EXPECT(same(sycl::select(x, unit, sycl::signbit(x)), V(1, 1, 9, 0.25f)));
  EXPECT(same(sycl::bitselect(unit, x, V(real(-0.0f))), V(1, -1, 1, 1)));
  EXPECT(sycl::any(sycl::isless(x, unit)) && !sycl::all(sycl::isless(x, unit)));

  EXPECT(sycl::dot(x, unit) == 6.25f);
  EXPECT(same(sycl::cross(x, unit), V(-13, 8, 5, 0)));
  EXPECT(is_near(sycl::distance(unit, -unit) * unit, V(real(4))));
  return 0;
}

template <class T>
int check_extreme_lengths(int one) {
  using limits = std::numeric_limits<T>;
  using vec = sycl::vec<T, 2>;
  for (const T scale : {limits::max() / 8, limits::min(), T(1)}) {
    const vec p = vec(3, -4) * T(scale * one);
    EXPECT(is_near(vec(T(sycl::length(p) / scale)), vec(T(5)), 1e-2f));
    EXPECT(is_near(sycl::normalize(p), vec(0.6f, -0.8f)));
  }
  EXPECT(same(sycl::normalize(vec(T(one - 1))), vec(T(0))));
  EXPECT(is_near(sycl::normalize(vec(one, -limits::infinity())), vec(0, -1)));
  EXPECT(
      sycl::all(sycl::isnan(sycl::normalize(vec(one, limits::quiet_NaN())))));
  return 0;
}

template <class T>
int check_type(int one) {
  if (int line = check_reals<sycl::vec<T, 4>, sycl::int4>(one))
    return line;
  if (int line = check_reals<sycl::marray<T, 4>, sycl::mint4>(one))
    return line;
  return check_extreme_lengths<T>(one);
}

int check_integers(int one) {
  using sycl::int3, sycl::uchar2;
  const int3 x = int3(-7, 0, 256) * one;
  EXPECT(same(sycl::abs(x), int3(7, 0, 256)));
  EXPECT(same(sycl::clz(x), int3(0, 32, 23)));
  EXPECT(same(sycl::min(x, 5), int3(-7, 0, 5)));
  EXPECT(same(sycl::mad24(x, x, x), int3(42, 0, 65792)));
  EXPECT(same(sycl::select(x, -x, sycl::uint3(~0U, 0, 1)), int3(7, 0, 256)));

  const uchar2 bytes(200, 2 * one);
  EXPECT(same(sycl::mad_sat(bytes, bytes, bytes), uchar2(255, 6)));
  EXPECT(same(sycl::upsample(bytes, bytes.swizzle<1, 0>()),
              sycl::ushort2(200 * 256 + 2, 2 * 256 + 200)));
  const sycl::marray<long long, 5> longs(-one);
  EXPECT(same(sycl::popcount(longs), longs * -64LL));
  return 0;
}

[[sycl::device_has()]] int check_floats(int one) {
  using sycl::float2;
  const sycl::float4 x = sycl::float4(3, 4, -1, 16) * float(one);
  EXPECT(same(sycl::fmin(x.lo(), x.swizzle<3, 2>()), float2(3, -1)));
  EXPECT(same(sycl::isgreater(x.hi(), x.lo()), sycl::int2(0, -1)));
  EXPECT(sycl::all(sycl::isnan(sycl::nan(sycl::uint2(0, one)))));
  EXPECT(is_near(sycl::native::sqrt(x.odd()), float2(2, 4)));
  EXPECT(is_near(sycl::native::divide(x.hi(), x.odd()), float2(-0.25f, 1)));
  EXPECT(is_near(sycl::half_precision::recip(x.odd()), float2(0.25f, 0.0625f)));
  EXPECT(is_near(sycl::fast_normalize(x.lo()) * sycl::fast_length(x.lo()),
                 float2(3, 4)));
  return check_type<float>(one);
}

int check_halves(int one) {
  using sycl::half;
  // The product is a tie, which only the addend breaks.
  EXPECT(sycl::fma(half(683 * one), half(3), half(0x1p-14f)) == 2050);
  return check_type<half>(one);
}

[[sycl::device_has()]] int check_bfloat16s(int one) {
  namespace exp = sycl::ext::oneapi::experimental;
  using sycl::ext::oneapi::bfloat16;
  using pair = sycl::marray<bfloat16, 2>;
  using vec = sycl::vec<bfloat16, 2>;
  const bfloat16 nine = 9 * one, nan = exp::sqrt(-nine);
  EXPECT(same(exp::sqrt(pair(nine, 0.25f)), pair(3, 0.5f)));
  EXPECT(same(exp::fmax(vec(nine, nan), vec(1, 2)), vec(9, 2)));
  EXPECT(same(exp::isnan(vec(nine, nan)), sycl::short2(0, -1)));
  EXPECT(exp::isnan(nan) && exp::exp(bfloat16(one)) == bfloat16(2.71875f));
  // The product is a tie, which only the addend breaks.
  EXPECT(exp::fma(nine, bfloat16(29), bfloat16(0x1p-30f)) == 262);
  // The core functions take it as a float.
  static_assert(std::is_same_v<decltype(sycl::tanh(nine)), float>);
  return 0;
}

int main() {
  sycl::queue queue;
  test::expect_everywhere<check_integers>(queue);
  test::expect_everywhere<check_floats>(queue);
  test::expect_everywhere<check_bfloat16s>(queue);
  if (test::can_test(queue, sycl::aspect::fp16, "half"))
    test::expect_everywhere<check_halves>(queue);
  if (test::can_test(queue, sycl::aspect::fp64, "double"))
    test::expect_everywhere<check_type<double>>(queue);
}
