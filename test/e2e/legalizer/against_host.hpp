// Runs a function of two words on the device, and compares with the host.

#ifndef SCYTHE_TEST_AGAINST_HOST_HPP
#define SCYTHE_TEST_AGAINST_HOST_HPP

#include "device_array.hpp"

#include <cstdint>
#include <vector>

namespace test {

using word = std::uint64_t;

template <class To, class From>
To bit_cast(const From &from) {
  return __builtin_bit_cast(To, from);
}

/// One word that depends on all of `values`.
template <class... T>
word digest(T... values) {
  word result = 0;
  ((result = (result ^ result >> 29) * 0x9E3779B97F4A7C15 + word(values)), ...);
  return result;
}

/// Small numbers, their negatives, the limits, and numbers of every magnitude.
inline std::vector<word> integers() {
  std::vector<word> values = {0,     1,          2,          ~0ULL,
                              ~1ULL, 1ULL << 63, ~0ULL >> 1, 64};
  for (word i = 1; i <= 56; ++i)
    values.push_back(i * 0x9E3779B97F4A7C15 >> (i % 2 ? i : 0));
  return values;
}

/// Checks every pair of `operands`.
template <class Function, class Reference>
void check_against(sycl::queue &queue, const std::vector<word> &operands,
                   Function function, Reference reference,
                   const char *file = __builtin_FILE(),
                   int line = __builtin_LINE()) {
  const std::size_t n = operands.size();
  const device_array<word> inputs(queue, operands), results(queue, n * n);
  queue.parallel_for(
      n * n, [=, in = inputs.data(), out = results.data()](std::size_t i) {
        out[i] = function(in[i / n], in[i % n]);
      });
  results.check(
      [&](std::size_t i) {
        return reference(operands[i / n], operands[i % n]);
      },
      file, line);
}

template <class Function>
void check_against_host(sycl::queue &queue, Function function,
                        const std::vector<word> &operands = integers(),
                        const char *file = __builtin_FILE(),
                        int line = __builtin_LINE()) {
  check_against(queue, operands, function, function, file, line);
}

} // namespace test

#endif
