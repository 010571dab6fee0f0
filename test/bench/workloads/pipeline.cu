#include "cuda_device.cuh"
#include "pipeline.hpp"

namespace {

__global__ void blur_rows_kernel(float *out, const float *in, int n) {
  int y = bench::global_y(), x = bench::global_x(), i = y * (n + 2) + x;
  if (y < n + 2 && x < n)
    out[y * n + x] = bench::blur(in[i], in[i + 1], in[i + 2]);
}

__global__ void blur_columns_kernel(float *out, const float *in, int n) {
  int y = bench::global_y(), x = bench::global_x(), i = y * n + x;
  if (y < n && x < n)
    out[i] = bench::blur(in[i], in[i + n], in[i + 2 * n]);
}

__global__ void sharpen_kernel(float *out, const float *in, const float *blur,
                               int n) {
  int y = bench::global_y(), x = bench::global_x(), i = y * n + x;
  if (y < n && x < n)
    out[i] = bench::sharpen(in[(y + 1) * (n + 2) + x + 1], blur[i]);
}

struct kernels : bench::cuda_device {
  using cuda_device::cuda_device;

  void blur_rows(float *out, const float *in, int n) {
    launch(blur_rows_kernel, dim3(n, n + 2), out, in, n);
  }
  void blur_columns(float *out, const float *in, int n) {
    launch(blur_columns_kernel, dim3(n, n), out, in, n);
  }
  void sharpen(float *out, const float *in, const float *blur, int n) {
    launch(sharpen_kernel, dim3(n, n), out, in, blur, n);
  }
};

} // namespace

int main(int argc, char **argv) { bench::run_pipeline(kernels({argc, argv})); }
