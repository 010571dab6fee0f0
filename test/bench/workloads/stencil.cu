#include "cuda_device.cuh"
#include "stencil.hpp"

namespace {

__global__ void stencil_2d_kernel(float *out, const float *in, int n) {
  int x = bench::global_x() + 1, y = bench::global_y() + 1;
  if (x < n - 1 && y < n - 1)
    out[y * n + x] = bench::five_point(in, y * n + x, n);
}

__global__ void stencil_3d_kernel(float *out, const float *in, int n) {
  int x = bench::global_x() + 1, y = bench::global_y() + 1;
  int z = bench::global_z() + 1, i = (z * n + y) * n + x;
  if (x < n - 1 && y < n - 1 && z < n - 1)
    out[i] = bench::seven_point(in, i, n);
}

struct kernels : bench::cuda_device {
  using cuda_device::cuda_device;

  void stencil_2d(float *out, const float *in, int n) {
    launch(stencil_2d_kernel, dim3(n - 2, n - 2), out, in, n);
  }
  void stencil_3d(float *out, const float *in, int n) {
    launch(stencil_3d_kernel, dim3(n - 2, n - 2, n - 2), out, in, n);
  }
};

} // namespace

int main(int argc, char **argv) { bench::run_stencils(kernels({argc, argv})); }
