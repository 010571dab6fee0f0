// vec::convert gives the exactly rounded result in each mode, on the device and
// on the host. Rounding to nearest is what half's and bfloat16's constructors
// do.
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out

#include "device_array.hpp"

#include <sycl/sycl.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <limits>
#include <vector>

using sycl::half;
using sycl::ext::oneapi::bfloat16;
using mode = sycl::rounding_mode;

/// Holds every float, double and 64-bit integer.
using exact = long double;
static_assert(std::numeric_limits<exact>::digits >= 64);

constexpr mode modes[] = {mode::automatic, mode::rte, mode::rtz, mode::rtp,
                          mode::rtn};

exact round_to_whole(exact x, mode how) {
  return how == mode::rtz   ? std::trunc(x)
         : how == mode::rtp ? std::ceil(x)
         : how == mode::rtn ? std::floor(x)
                            : std::nearbyint(x);
}

template <class To>
exact expected(exact x, mode how) {
  using limits = std::numeric_limits<To>;
  if constexpr (limits::is_integer) {
    return round_to_whole(x, how);
  } else {
    if (x == 0 || !std::isfinite(x))
      return x;
    const int last_place =
        std::max(std::ilogb(x) + 1, limits::min_exponent) - limits::digits;
    const exact rounded =
        std::ldexp(round_to_whole(std::ldexp(x, -last_place), how), last_place);
    const exact largest = limits::max();
    if (std::fabs(rounded) <= largest)
      return std::copysign(rounded, x);
    const bool stays_finite =
        how == mode::rtz || how == (x > 0 ? mode::rtn : mode::rtp);
    return std::copysign(stays_finite ? largest : HUGE_VALL, x);
  }
}

template <class To, class From>
sycl::marray<To, 5> in_every_mode(From x) {
  const sycl::vec<From, 1> v = x;
  return {v.template convert<To>()[0], v.template convert<To, mode::rte>()[0],
          v.template convert<To, mode::rtz>()[0],
          v.template convert<To, mode::rtp>()[0],
          v.template convert<To, mode::rtn>()[0]};
}

template <class To>
void check_results(exact x, const sycl::marray<To, 5> &results) {
  for (std::size_t i = 0; i < results.size(); ++i) {
    const exact actual = results[i], wanted = expected<To>(x, modes[i]);
    const bool signs_agree = std::numeric_limits<To>::is_integer ||
                             std::signbit(actual) == std::signbit(wanted);
    const bool is_right = std::isnan(wanted) ? std::isnan(actual)
                                             : actual == wanted && signs_agree;
    if (!is_right)
      std::fprintf(stderr, "%.17g in mode %zu gave %.17g, not %.17g\n",
                   double(x), i, double(actual), double(wanted));
    CHECK(is_right);
  }
}

template <class To, class From>
void check(sycl::queue &queue, const std::vector<From> &values) {
  const test::device_array<From> inputs(queue, values);
  const test::device_array<sycl::marray<To, 5>> outputs(queue, values.size());
  queue.parallel_for(values.size(),
                     [in = inputs.data(), out = outputs.data()](sycl::id<1> i) {
                       out[i] = in_every_mode<To>(in[i]);
                     });
  const auto results = outputs.to_host();
  for (std::size_t i = 0; i < values.size(); ++i) {
    check_results(values[i], results[i]);
    check_results(values[i], in_every_mode<To>(values[i]));
  }
}

/// Words with ties, and their neighbours, at every bit; and their complements.
template <class Word>
std::vector<Word> integers() {
  constexpr int width = 8 * sizeof(Word);
  std::vector<Word> values;
  for (int high = 0; high < width; ++high)
    for (int low = 0; low <= high; ++low)
      for (const std::uint64_t tail : {0, 1, 3})
        for (const int nudge : {-1, 0, 1}) {
          const std::uint64_t bits = (1ULL << high) + (tail << low) + nudge;
          values.insert(values.end(), {Word(bits), Word(~bits)});
        }
  return values;
}

/// Such fractions, from below the smallest To to beyond the largest.
template <class From, class To>
std::vector<From> reals() {
  using from = std::numeric_limits<From>;
  using to = std::numeric_limits<To>;
  std::vector<From> values = {
      0,           -From(0),          from::max(),
      from::min(), -from::infinity(), from::quiet_NaN()};
  for (int scale = to::min_exponent - to::digits - 2;
       scale <= std::min(to::max_exponent, from::max_exponent - 1); ++scale)
    for (const int place : {1, 2, to::digits - 1, to::digits})
      for (const From fraction :
           {1 + std::ldexp(From(1), -place), 2 - std::ldexp(From(1), -place)}) {
        const From x = std::ldexp(fraction, scale);
        values.insert(values.end(), {x, -x, std::nextafter(x, From(0)),
                                     std::nextafter(x, from::infinity()),
                                     std::nextafter(-x, -from::infinity())});
      }
  return values;
}

template <class Small>
std::vector<Small> every_value() {
  std::vector<Small> values;
  for (int bits = 0; bits <= 0xffff; ++bits)
    values.push_back(sycl::bit_cast<Small>(static_cast<std::uint16_t>(bits)));
  return values;
}

template <class Real>
std::vector<Real> quarters() {
  std::vector<Real> values;
  for (int i = -20; i <= 20; ++i)
    values.push_back(i / 4.0f);
  return values;
}

int main() {
  sycl::queue queue;
  check<int>(queue, quarters<float>());
  check<float>(queue, integers<std::int32_t>());
  check<float>(queue, integers<std::uint64_t>());
  check<float>(queue, every_value<bfloat16>());
  check<bfloat16>(queue, reals<float, bfloat16>());
  check<bfloat16>(queue, integers<std::int64_t>());

  const bool has_half = test::can_test(queue, sycl::aspect::fp16, "half");
  if (has_half) {
    check<short>(queue, quarters<half>());
    check<float>(queue, every_value<half>());
    check<half>(queue, reals<float, half>());
    check<half>(queue, every_value<bfloat16>());
    check<half>(queue, integers<std::int32_t>());
    check<bfloat16>(queue, every_value<half>());
  }
  if (test::can_test(queue, sycl::aspect::fp64, "double")) {
    check<std::int64_t>(queue, quarters<double>());
    check<double>(queue, integers<std::int64_t>());
    check<float>(queue, reals<double, float>());
    check<bfloat16>(queue, reals<double, bfloat16>());
    if (has_half)
      check<half>(queue, reals<double, half>());
  }
}
