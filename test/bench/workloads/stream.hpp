// Memory bandwidth: one operation an element, on arrays far larger than any
// cache.

#ifndef SCYTHE_BENCH_STREAM_HPP
#define SCYTHE_BENCH_STREAM_HPP

#include "array.hpp"

namespace bench {

template <class T, class Device>
struct streams {
  static constexpr whole_numbers<T, 8> x_at{0}, y_at{1};

  Device &device;
  const std::size_t n = device.size(1 << 27, 1 << 25, 50001);
  array<T, Device> x{device, n}, y{device, n}, out{device, n};

  explicit streams(Device &given) : device(given) {
    x.fill(x_at);
    y.fill(y_at);
  }

  /// `launch()` stores `of_x * x + of_y * y`.
  template <class Launch>
  void run(const char *name, T of_x, T of_y, const Launch &launch) {
    if (!device.options.wants(name))
      return;
    report(name, measure(device, launch), (of_y == 0 ? 2 : 3) * x.bytes());
    out.check(name, [=](std::size_t i, T value) {
      return value == of_x * x_at(i) + of_y * y_at(i);
    });
    out.clear();
  }

  void run_triad(const char *name) {
    run(name, 1, 5, [&] { device.template triad<T>(out, x, 5, y, n); });
  }
};

template <class Device>
void run_streams(Device device) {
  streams<float, Device> s(device);
  s.run("copy", 1, 0, [&] { device.copy(s.out, s.x, s.n); });
  s.run("mul", 3, 0, [&] { device.mul(s.out, 3, s.x, s.n); });
  s.run("add", 1, 1, [&] { device.add(s.out, s.x, s.y, s.n); });
  s.run_triad("triad");
  if (device.options.wants("triad-double"))
    streams<double, Device>(device).run_triad("triad-double");
}

} // namespace bench

#endif
