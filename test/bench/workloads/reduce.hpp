// Reductions into device memory. The data make each result exact in any order.

#ifndef SCYTHE_BENCH_REDUCE_HPP
#define SCYTHE_BENCH_REDUCE_HPP

#include "array.hpp"

namespace bench {

template <class T, class Device>
void run_dot(Device &device, const char *name, std::size_t n) {
  if (!device.options.wants(name))
    return;
  constexpr whole_numbers<T, 2> x_at{0}, y_at{1};
  array<T, Device> x(device, n), y(device, n), out(device, 1);
  x.fill(x_at);
  y.fill(y_at);
  report(name, measure(device, [&] { device.template dot<T>(out, x, y, n); }),
         2 * x.bytes());

  std::int64_t total = 0;
  for (std::size_t i = 0; i < n; ++i)
    total += static_cast<int>(x_at(i) * y_at(i));
  out.check(name, [=](std::size_t, T value) { return value == total; });
}

template <class Device>
void run_sum(Device &device, std::size_t n) {
  if (!device.options.wants("sum"))
    return;
  array<float, Device> x(device, n), out(device, 1);
  // Most of them cancel, or a float could not hold the sum.
  int total = 0;
  x.fill([&](std::size_t i) {
    int term = whole_numbers<int, 5>()(i) < 17 ? 1 : -1;
    total += term;
    return term;
  });
  report("sum", measure(device, [&] { device.sum(out, x, n); }), x.bytes());
  out.check("sum", [=](std::size_t, float value) { return value == total; });
}

template <class Device>
void run_reductions(Device device) {
  const std::size_t n = device.size(1 << 27, 1 << 25, 50001);
  run_dot<double>(device, "dot", n);
  run_sum(device, n);
  run_dot<float>(device, "dot-small", device.size(1 << 20, 1 << 20, 1001));
}

} // namespace bench

#endif
