// The cost of a launch, on a kernel that only counts its launches. launch.cpp
// and launch.cu supply the kernel.

#ifndef SCYTHE_BENCH_LAUNCH_HPP
#define SCYTHE_BENCH_LAUNCH_HPP

#include "measure.hpp"

#include <numeric>

namespace bench {

template <class Device>
void run_launch(Device &device, bool quick) {
  constexpr unsigned items = 32;
  const int batch = quick ? 10 : 1000;
  const int batches = quick ? 2 : 50;

  std::vector<unsigned> host(items);
  std::iota(host.begin(), host.end(), 0);
  unsigned *counters = device.template allocate<unsigned>(items);
  device.transfer(counters, host.data(), items);

  unsigned launches = 0;
  auto launch_then_wait = [&](int count) {
    for (int i = 0; i < count; ++i, ++launches)
      device.increment(counters, items);
    device.wait();
  };
  report("in-order launch",
         median_seconds(batches, [&] { launch_then_wait(batch); }) / batch);
  report("launch and wait",
         median_seconds(10 * batch, [&] { launch_then_wait(1); }));

  device.transfer(host.data(), counters, items);
  for (unsigned i = 0; i < items; ++i)
    if (host[i] != i + launches)
      fail("work-item " + std::to_string(i) + " missed a launch");
  device.release(counters);
}

} // namespace bench

#endif
