#include "launch.hpp"
#include "sycl_device.hpp"

namespace {

struct pointer_kernels : bench::sycl_device {
  using sycl_device::sycl_device;

  void increment(unsigned *counters) {
    queue.parallel_for(bench::launch_items,
                       [=](sycl::id<1> i) { ++counters[i]; });
  }
};

struct accessor_kernels : bench::sycl_buffer_device {
  using sycl_buffer_device::sycl_buffer_device;
  using numbers = sycl::buffer<unsigned>;

  void add_product(numbers &sums, numbers &left, numbers &right) {
    queue.submit([&](sycl::handler &handler) {
      sycl::accessor out(sums, handler, sycl::read_write);
      sycl::accessor x(left, handler, sycl::read_only);
      sycl::accessor y(right, handler, sycl::read_only);
      handler.parallel_for(bench::launch_items,
                           [=](sycl::id<1> i) { out[i] += x[i] * y[i]; });
    });
  }
};

} // namespace

int main(int argc, char **argv) {
  bench::run_launches(pointer_kernels({argc, argv}));
  bench::run_accessor_launches(accessor_kernels({argc, argv}));
}
