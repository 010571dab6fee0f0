#include "launch.hpp"
#include "sycl_device.hpp"

namespace {

struct kernels : bench::sycl_device {
  void increment(unsigned *counters, unsigned n) {
    queue.parallel_for(sycl::range<1>(n),
                       [=](sycl::id<1> i) { ++counters[i]; });
  }
};

} // namespace

int main(int argc, char **argv) {
  kernels device;
  bench::run_launch(device, bench::is_quick(argc, argv));
}
