// The cost of a launch, on tiny kernels whose results count their launches.

#ifndef SCYTHE_BENCH_LAUNCH_HPP
#define SCYTHE_BENCH_LAUNCH_HPP

#include "array.hpp"

namespace bench {

constexpr std::size_t launch_items = 32;

/// Reports the time of each of `batch` launches that share a wait. Each launch
/// must add `step` to every counter.
template <class Device, class Counters, class Launch>
void time_launches(Device &device, const char *name, int batch,
                   Counters &counters, unsigned step, const Launch &launch) {
  if (!device.options.wants(name))
    return;
  counters.fill([](std::size_t i) { return i; });
  unsigned launches = 0;
  auto launch_batch = [&] {
    for (int i = 0; i < batch; ++i, ++launches)
      launch();
  };
  report(name, measure(device, launch_batch) / batch);
  counters.check(name, [=](unsigned i, unsigned count) {
    return count == i + launches * step;
  });
}

inline int batch_size(const device_base &device) {
  return device.size(1000, 1000, 10);
}

template <class Device>
void run_launches(Device device) {
  array<unsigned, Device> counters(device, launch_items);
  auto launch = [&] { device.increment(counters); };
  time_launches(device, "launch", batch_size(device), counters, 1, launch);
  time_launches(device, "launch-wait", 1, counters, 1, launch);
}

template <class Device>
void run_accessor_launches(Device device) {
  typename Device::template buffer<unsigned, 1> counters(device, launch_items),
      x(device, launch_items), y(device, launch_items);
  x.fill([](std::size_t) { return 2; });
  y.fill([](std::size_t) { return 3; });
  time_launches(device, "launch-accessors", batch_size(device), counters, 6,
                [&] { device.add_product(counters, x, y); });
}

} // namespace bench

#endif
