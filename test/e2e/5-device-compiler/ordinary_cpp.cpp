// C++ that code generators stumble on gives the host's results.
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
// RUN: %{build} -O0 -o %t.O0.out
// RUN: %{run} %t.O0.out

#include "check.hpp"

#include <sycl/sycl.hpp>

#include <cstdint>
#include <utility>

namespace {

constexpr std::size_t count = 256;

/// Small numbers, their negatives, and numbers of every magnitude.
std::uint64_t operand(std::size_t i) {
  if (i < 8)
    return i - 4;
  return (i * 0x9E3779B97F4A7C15) >> (i % 64);
}

template <class F>
void check_against_host(sycl::queue &queue, F function) {
  auto *data = sycl::malloc_host<std::uint64_t>(2 * count, queue);
  for (std::size_t i = 0; i < count; ++i)
    data[i] = operand(i);
  queue.parallel_for(count, [=](std::size_t i) {
    data[count + i] = function(data[i], data[(7 * i + 1) % count]);
  });
  queue.wait();
  for (std::size_t i = 0; i < count; ++i)
    CHECK_EQ(data[count + i], function(data[i], data[(7 * i + 1) % count]));
  sycl::free(data, queue);
}

template <class T>
std::uint64_t overflows(std::uint64_t x, std::uint64_t y) {
  T result;
  return __builtin_add_overflow(T(x), T(y), &result) +
         2 * __builtin_sub_overflow(T(x), T(y), &result) +
         4 * __builtin_mul_overflow(T(x), T(y), &result);
}

template <class Wide>
std::uint64_t through_float(std::uint64_t x, std::uint64_t y) {
  const Wide wide = Wide(std::int64_t(x)) * Wide(y >> 34);
  const auto rounded = static_cast<Wide>(static_cast<float>(wide) / 2);
  return std::uint64_t(rounded) ^ std::uint64_t(rounded >> 40);
}

struct three_bytes {
  unsigned char a, b, c;
};

[[gnu::noinline]] three_bytes flip(three_bytes bytes) {
  std::swap(bytes.a, bytes.c);
  return bytes;
}

struct padded {
  long wide : 20;
  char narrow;
};

constexpr padded records[] = {{-1, 2}, {3, 4}};
constexpr const char *names[] = {"zero", "one", "two"};

} // namespace

int main() {
  using word = std::uint64_t;
  sycl::queue queue;
  check_against_host(queue, [](word x, word y) {
    return overflows<std::int64_t>(x, y) | overflows<word>(x, y) << 3 |
           overflows<std::int32_t>(x, y) << 6 |
           overflows<std::uint8_t>(x, y) << 9;
  });
  // The optimiser makes an overflow check of this.
  check_against_host(queue,
                     [](word x, word y) -> word { return y && x > ~0ULL / y; });
  check_against_host(queue, [](word x, word y) -> word {
    using byte = unsigned char;
    three_bytes flipped = flip({byte(x), 2, byte(y)});
    return flipped.a << 8 | flipped.c;
  });
  check_against_host(
      queue, [](word x, word y) -> word { return names[x % 3][y % 3]; });
  check_against_host(queue, [](word x, word y) -> word {
    return records[x % 2].wide + records[y % 2].narrow;
  });
  check_against_host(queue, [](word x, word y) {
    return through_float<__int128>(x, y) ^ through_float<_BitInt(100)>(y, x) ^
           through_float<unsigned __int128>(x, y) >> 1;
  });

  // Not against the host, which may have no exp10.
  auto *power = sycl::malloc_host<float>(1, queue);
  *power = 2;
  queue.single_task([=] {
    using pair [[clang::ext_vector_type(2)]] = float;
    const pair powers = __builtin_elementwise_exp10(pair{*power, *power + 1});
    *power = powers.x + powers.y;
  });
  queue.wait();
  CHECK_EQ(sycl::round(*power), 1100);
  sycl::free(power, queue);
}
