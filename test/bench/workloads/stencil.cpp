#include "stencil.hpp"
#include "sycl_device.hpp"

namespace {

struct kernels : bench::sycl_device {
  using sycl_device::sycl_device;

  void stencil_2d(float *out, const float *in, std::size_t n) {
    queue.parallel_for(sycl::range<2>(n - 2, n - 2), [=](sycl::id<2> id) {
      std::size_t i = (id[0] + 1) * n + id[1] + 1;
      out[i] = bench::five_point(in, i, n);
    });
  }
  void stencil_3d(float *out, const float *in, std::size_t n) {
    sycl::range<3> interior(n - 2, n - 2, n - 2);
    queue.parallel_for(interior, [=](sycl::id<3> id) {
      std::size_t i = ((id[0] + 1) * n + id[1] + 1) * n + id[2] + 1;
      out[i] = bench::seven_point(in, i, n);
    });
  }
};

} // namespace

int main(int argc, char **argv) { bench::run_stencils(kernels({argc, argv})); }
