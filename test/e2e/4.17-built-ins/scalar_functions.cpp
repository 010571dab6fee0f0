// The integer, common, relational and native functions, and those with a second
// result, agree with references computed on the host.
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out

#include "device_array.hpp"

#include <algorithm>
#include <array>
#include <bitset>
#include <cmath>
#include <limits>

/// Runs on_device(x, y) in a kernel for each pair of inputs, and compares the
/// array that it returns with on_host(x, y).
template <class T, class Kernel, class Reference>
void check_pairs(sycl::queue &queue, const std::vector<T> &inputs,
                 Kernel on_device, Reference on_host,
                 long double tolerance = 0) {
  using results = decltype(on_device(T{}, T{}));
  const std::size_t count = inputs.size();
  test::device_array<T> values(queue, inputs);
  test::device_array<results> outputs(queue, count * count);
  queue.parallel_for(
      sycl::range{count, count},
      [=, in = values.data(), out = outputs.data()](sycl::item<2> item) {
        out[item.get_linear_id()] = on_device(in[item[0]], in[item[1]]);
      });

  const std::vector<results> seen = outputs.to_host();
  for (std::size_t i = 0; i < seen.size(); ++i) {
    const T x = inputs[i / count], y = inputs[i % count];
    const results expected = on_host(x, y);
    for (std::size_t k = 0; k < expected.size(); ++k) {
      const long double got = seen[i][k], wanted = expected[k];
      if (!(std::fabs(got - wanted) <= tolerance * (1 + std::fabs(wanted))))
        test::fail(__FILE__, __LINE__,
                   "result " + std::to_string(k) + " of (" + std::to_string(x) +
                       ", " + std::to_string(y) + ") is " +
                       std::to_string(got) + ", not " + std::to_string(wanted));
    }
  }
}

template <class T>
std::array<T, 14> integer_reference(T x, T y) {
  using limits = std::numeric_limits<T>;
  using product =
      std::conditional_t<limits::is_signed, __int128, unsigned __int128>;
  constexpr int width = 8 * sizeof(T);
  const __int128 a = +x, b = +y;
  const auto saturate = [](__int128 value) {
    return T(std::clamp<__int128>(value, limits::min(), limits::max()));
  };
  const std::bitset<width> bits(x);
  T leading = 0, trailing = 0;
  while (leading < width && !bits[width - 1 - leading])
    ++leading;
  while (trailing < width && !bits[trailing])
    ++trailing;
  const int turn = y & (width - 1);
  return {std::min(x, y),
          std::max(x, y),
          T(a < 0 ? -a : a),
          T(a < b ? b - a : a - b),
          saturate(a + b),
          saturate(a - b),
          T((a + b) >> 1),
          T((a + b + 1) >> 1),
          T(product(x) * product(y) >> width),
          T(std::clamp<product>(product(x) * product(y) + product(y),
                                limits::min(), limits::max())),
          T(bits.count()),
          leading,
          trailing,
          T((bits << turn | bits >> (width - turn)).to_ullong())};
}

template <class T>
void check_integers(sycl::queue &queue) {
  using limits = std::numeric_limits<T>;
  check_pairs<T>(
      queue,
      {0, 1, 6, 96, T(-1), T(-77), T(0x9e3779b97f4a7c15), limits::min(),
       limits::max()},
      [](T x, T y) {
        return std::array{
            sycl::min(x, y),        sycl::max(x, y),     sycl::abs(x),
            sycl::abs_diff(x, y),   sycl::add_sat(x, y), sycl::sub_sat(x, y),
            sycl::hadd(x, y),       sycl::rhadd(x, y),   sycl::mul_hi(x, y),
            sycl::mad_sat(x, y, y), sycl::popcount(x),   sycl::clz(x),
            sycl::ctz(x),           sycl::rotate(x, y)};
      },
      integer_reference<T>);
}

template <class T>
void check_relationals(sycl::queue &queue) {
  using limits = std::numeric_limits<T>;
  check_pairs<T>(
      queue,
      {0, -T{0}, 1, -2, limits::max(), limits::infinity(), -limits::infinity(),
       limits::quiet_NaN()},
      [](T x, T y) {
        return std::array{sycl::isnan(x),
                          sycl::isinf(x),
                          sycl::isfinite(x),
                          sycl::isnormal(x),
                          sycl::signbit(x),
                          sycl::isequal(x, y),
                          sycl::isnotequal(x, y),
                          sycl::isless(x, y),
                          sycl::isgreaterequal(x, y),
                          sycl::islessgreater(x, y),
                          sycl::isordered(x, y),
                          sycl::isnan(sycl::fmin(x, y))};
      },
      [](T x, T y) {
        return std::array{std::isnan(x),
                          std::isinf(x),
                          std::isfinite(x),
                          std::isnormal(x),
                          std::signbit(x),
                          x == y,
                          x != y,
                          x < y,
                          x >= y,
                          x < y || x > y,
                          !std::isunordered(x, y),
                          std::isnan(x) && std::isnan(y)};
      });
}

template <class T>
void check_reals(sycl::queue &queue) {
  const std::vector<T> inputs = {-37.75, -1, -0.125, 0.375, 2.5, 100};
  check_pairs(
      queue, inputs,
      [](T x, T y) {
        return std::array{sycl::clamp(x, T{-1}, T{2}),
                          sycl::mix(x, y, T{0.25}),
                          sycl::step(x, y),
                          sycl::sign(x),
                          sycl::smoothstep(T{0}, T{1}, x),
                          sycl::mad(x, y, x)};
      },
      [](T x, T y) {
        const T t = std::clamp<T>(x, 0, 1);
        return std::array<T, 6>{
            std::clamp<T>(x, -1, 2), (3 * x + y) / 4,           T(y >= x),
            x / std::fabs(x),        3 * t * t - 2 * t * t * t, x * y + x};
      });
  check_pairs(
      queue, inputs,
      [](T x, T y) {
        int exponent, quotient, sign;
        T whole, below, cosine;
        return std::array{sycl::frexp(x, &exponent),
                          T(exponent),
                          sycl::modf(x, sycl::private_ptr<T>(&whole)),
                          whole,
                          sycl::remquo(x, y, &quotient),
                          T(quotient),
                          sycl::fract(x, &below),
                          below,
                          sycl::sincos(x, &cosine),
                          cosine,
                          (sycl::lgamma_r(x, &sign), T(sign))};
      },
      [](T x, T y) {
        return std::array<T, 11>{std::ldexp(x, -std::ilogb(x) - 1),
                                 std::logb(x) + 1,
                                 x - std::trunc(x),
                                 std::trunc(x),
                                 std::remainder(x, y),
                                 std::fmod(std::rint(x / y), T{128}),
                                 x - std::floor(x),
                                 std::floor(x),
                                 std::sin(x),
                                 std::cos(x),
                                 T(x == -1                      ? 0
                                   : std::tgamma(double{x}) < 0 ? -1
                                                                : 1)};
      },
      4 * std::numeric_limits<T>::epsilon());
}

void check_native(sycl::queue &queue) {
  check_pairs<float>(
      queue, {0.1f, 0.7f, 1.0f, 2.3f, 3.0f},
      [](float x, float y) {
        namespace fast = sycl::native;
        return std::array{fast::sin(x),
                          fast::cos(x),
                          fast::tan(x),
                          fast::exp(x),
                          fast::exp2(x),
                          fast::exp10(x),
                          fast::log(x),
                          fast::log2(x),
                          fast::log10(x),
                          fast::sqrt(x),
                          fast::rsqrt(x),
                          fast::recip(x),
                          fast::divide(x, y),
                          fast::powr(x, y),
                          sycl::half_precision::exp(x),
                          sycl::half_precision::divide(x, y)};
      },
      [](float x, float y) {
        return std::array{
            std::sin(x),   std::cos(x),        std::tan(x),      std::exp(x),
            std::exp2(x),  std::pow(10.0f, x), std::log(x),      std::log2(x),
            std::log10(x), std::sqrt(x),       1 / std::sqrt(x), 1 / x,
            x / y,         std::pow(x, y),     std::exp(x),      x / y};
      },
      1e-3);
}

int main() {
  sycl::queue queue;
  check_integers<signed char>(queue);
  check_integers<unsigned short>(queue);
  check_integers<int>(queue);
  check_integers<unsigned>(queue);
  check_integers<long long>(queue);
  check_integers<std::uint64_t>(queue);
  check_pairs<int>(
      queue, {-30000, -1, 0, 12345},
      [](int x, int y) {
        return std::array{sycl::mul24(x, y), sycl::mad24(x, y, 7),
                          sycl::clamp(x, -5, 5), sycl::mad_hi(x, y, 7)};
      },
      [](int x, int y) {
        return std::array{x * y, x * y + 7, std::clamp(x, -5, 5),
                          x * y < 0 ? 6 : 7};
      });

  check_native(queue);
  check_relationals<float>(queue);
  check_reals<float>(queue);
  if (test::can_test(queue, sycl::aspect::fp64, "double")) {
    check_relationals<double>(queue);
    check_reals<double>(queue);
  }
}
