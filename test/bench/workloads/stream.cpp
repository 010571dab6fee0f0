#include "stream.hpp"
#include "sycl_device.hpp"

namespace {

struct kernels : bench::sycl_device {
  using sycl_device::sycl_device;

  void copy(float *out, const float *x, std::size_t n) {
    queue.parallel_for(n, [=](sycl::id<1> i) { out[i] = x[i]; });
  }
  void mul(float *out, float s, const float *x, std::size_t n) {
    queue.parallel_for(n, [=](sycl::id<1> i) { out[i] = s * x[i]; });
  }
  void add(float *out, const float *x, const float *y, std::size_t n) {
    queue.parallel_for(n, [=](sycl::id<1> i) { out[i] = x[i] + y[i]; });
  }
  template <class T>
  void triad(T *out, const T *x, T s, const T *y, std::size_t n) {
    queue.parallel_for(n, [=](sycl::id<1> i) { out[i] = x[i] + s * y[i]; });
  }
};

} // namespace

int main(int argc, char **argv) { bench::run_streams(kernels({argc, argv})); }
