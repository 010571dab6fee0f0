#include "stream.hpp"
#include "sycl_device.hpp"

namespace {

struct kernels : bench::sycl_device {
  void copy(double *out, const double *x, std::size_t n) {
    queue.parallel_for(n, [=](sycl::id<1> i) { out[i] = x[i]; });
  }
  void mul(double *out, double s, const double *x, std::size_t n) {
    queue.parallel_for(n, [=](sycl::id<1> i) { out[i] = s * x[i]; });
  }
  void add(double *out, const double *x, const double *y, std::size_t n) {
    queue.parallel_for(n, [=](sycl::id<1> i) { out[i] = x[i] + y[i]; });
  }
  void triad(double *out, const double *x, double s, const double *y,
             std::size_t n) {
    queue.parallel_for(n, [=](sycl::id<1> i) { out[i] = x[i] + s * y[i]; });
  }
  void dot(double *out, const double *x, const double *y, std::size_t n) {
    auto sum =
        sycl::reduction(out, sycl::plus<double>(),
                        {sycl::property::reduction::initialize_to_identity()});
    queue.parallel_for(sycl::range<1>(n), sum, [=](sycl::id<1> i, auto &total) {
      total += x[i] * y[i];
    });
  }
};

} // namespace

int main(int argc, char **argv) {
  kernels device;
  bench::run_stream(device, bench::is_quick(argc, argv));
}
