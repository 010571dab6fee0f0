#include "cuda_device.cuh"
#include "stream.hpp"

namespace {

/// A thread takes `Items` elements, a block apart, and loads before it stores.
template <int Items, class T, class Element>
__global__ void map_kernel(T *out, Element element, int n) {
  int first = blockIdx.x * blockDim.x * Items + threadIdx.x;
  int stride = blockDim.x;
  if (first + (Items - 1) * stride < n) {
    T values[Items];
    for (int k = 0; k < Items; ++k)
      values[k] = element(first + k * stride);
    for (int k = 0; k < Items; ++k)
      out[first + k * stride] = values[k];
  } else {
    for (int k = 0; k < Items - 1; ++k)
      if (int i = first + k * stride; i < n)
        out[i] = element(i);
  }
}

template <int Items>
struct kernels : bench::cuda_device {
  using cuda_device::cuda_device;

  void copy(float *out, const float *x, int n) {
    map(out, n, [=] __device__(int i) { return x[i]; });
  }
  void mul(float *out, float s, const float *x, int n) {
    map(out, n, [=] __device__(int i) { return s * x[i]; });
  }
  void add(float *out, const float *x, const float *y, int n) {
    map(out, n, [=] __device__(int i) { return x[i] + y[i]; });
  }
  template <class T>
  void triad(T *out, const T *x, T s, const T *y, int n) {
    map(out, n, [=] __device__(int i) { return x[i] + s * y[i]; });
  }

  template <class T, class Element>
  void map(T *out, int n, Element element) {
    launch(map_kernel<Items, T, Element>, (n + Items - 1) / Items, out, element,
           n);
  }
};

} // namespace

int main(int argc, char **argv) {
  bench::run_streams(kernels<1>({argc, argv}));
  bench::report_variant("coarsened");
  bench::run_streams(kernels<4>({argc, argv}));
}
