#include "maths.hpp"
#include "sycl_device.hpp"

namespace {

struct maths {
  static float exp(float x) { return sycl::exp(x); }
  static float log(float x) { return sycl::log(x); }
  static float fabs(float x) { return sycl::fabs(x); }
  static float sqrt(float x) { return sycl::sqrt(x); }
  static float rsqrt(float x) { return sycl::rsqrt(x); }
};

struct kernels : bench::sycl_device {
  using sycl_device::sycl_device;

  void nbody(bench::body *out, const bench::body *bodies, std::size_t n) {
    queue.parallel_for(n, [=](sycl::id<1> i) {
      out[i] = bench::acceleration<maths>(bodies, i[0], n);
    });
  }
  void black_scholes(bench::option_book book, std::size_t n) {
    queue.parallel_for(n, [=](sycl::id<1> i) { book.price<maths>(i[0]); });
  }
};

} // namespace

int main(int argc, char **argv) { bench::run_maths(kernels({argc, argv})); }
