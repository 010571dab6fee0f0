#include "reduce.hpp"
#include "sycl_device.hpp"

namespace {

template <class T>
auto sum_into(T *out) {
  return sycl::reduction(out, sycl::plus<T>(),
                         {sycl::property::reduction::initialize_to_identity()});
}

struct kernels : bench::sycl_device {
  using sycl_device::sycl_device;

  template <class T>
  void dot(T *out, const T *x, const T *y, std::size_t n) {
    queue.parallel_for(
        sycl::range<1>(n), sum_into(out),
        [=](sycl::id<1> i, auto &total) { total += x[i] * y[i]; });
  }
  void sum(float *out, const float *x, std::size_t n) {
    queue.parallel_for(sycl::range<1>(n), sum_into(out),
                       [=](sycl::id<1> i, auto &total) { total += x[i]; });
  }
};

} // namespace

int main(int argc, char **argv) {
  bench::run_reductions(kernels({argc, argv}));
}
