// Memory bandwidth: five kernels over arrays of doubles, far larger than any
// cache. stream.cpp and stream.cu supply the kernels.

#ifndef SCYTHE_BENCH_STREAM_HPP
#define SCYTHE_BENCH_STREAM_HPP

#include "measure.hpp"

#include <cstdint>

namespace bench {

/// Whole numbers from 1 to 256, so that every result is exact in any order.
inline double initial_value(std::size_t index) {
  return 1 + ((static_cast<std::uint32_t>(index) * 2654435761U) >> 24);
}

template <class Device>
void run_stream(Device &device, bool quick) {
  const int log_size = device.is_gpu() ? 27 : 24;
  const std::size_t n = std::size_t{1} << (quick ? 16 : log_size);
  const int full_repeats = device.is_gpu() ? 200 : 20;
  const int repeats = quick ? 2 : full_repeats;
  const std::string size = ", " + std::to_string(n * 8 >> 20) + " MiB arrays";

  double *a = device.template allocate<double>(n);
  double *b = device.template allocate<double>(n);
  double *c = device.template allocate<double>(n);
  double *sum = device.template allocate<double>(1);

  std::vector<double> host(n);
  double squares = 0;
  for (std::size_t i = 0; i < n; ++i) {
    host[i] = initial_value(i);
    squares += host[i] * host[i];
  }
  device.transfer(a, host.data(), n);

  auto time = [&](const char *name, double arrays, const auto &launch) {
    double seconds = median_seconds(repeats, [&] {
      launch();
      device.wait();
    });
    report(name + size, seconds, arrays * n * sizeof(double));
  };
  auto expect_multiple = [&](const char *name, double *array, double factor) {
    device.transfer(host.data(), array, n);
    for (std::size_t i = 0; i < n; ++i)
      if (host[i] != factor * initial_value(i))
        fail(name + (" is wrong at element " + std::to_string(i)));
  };

  time("copy", 2, [&] { device.copy(c, a, n); });
  expect_multiple("copy", c, 1);
  time("mul", 2, [&] { device.mul(b, 3, c, n); });
  expect_multiple("mul", b, 3);
  time("add", 3, [&] { device.add(c, a, b, n); });
  expect_multiple("add", c, 4);
  time("triad", 3, [&] { device.triad(a, b, 5, c, n); });
  expect_multiple("triad", a, 23);
  time("dot", 2, [&] { device.dot(sum, a, b, n); });
  device.transfer(host.data(), sum, 1);
  if (host[0] != 23 * 3 * squares)
    fail("dot is wrong");

  for (double *array : {a, b, c, sum})
    device.release(array);
}

} // namespace bench

#endif
