#include "cuda_device.cuh"
#include "matrix.hpp"

namespace {

__global__ void multiply_kernel(float *out, const float *a, const float *b,
                                int n) {
  constexpr int tile = bench::multiply_tile;
  __shared__ float a_tile[tile][tile], b_tile[tile][tile];
  int row = bench::global_y(), column = bench::global_x();
  int y = threadIdx.y, x = threadIdx.x;
  float sum = 0;
  for (int first = 0; first < n; first += tile) {
    a_tile[y][x] = a[row * n + first + x];
    b_tile[y][x] = b[(first + y) * n + column];
    __syncthreads();
    for (int k = 0; k < tile; ++k)
      sum += a_tile[y][k] * b_tile[k][x];
    __syncthreads();
  }
  out[row * n + column] = sum;
}

__global__ void transpose_kernel(float *out, const float *in, int n) {
  constexpr int tile = bench::transpose_tile;
  __shared__ float square[tile][tile + 1];
  int top = blockIdx.y * tile, left = blockIdx.x * tile;
  int y = threadIdx.y, x = threadIdx.x;
  for (int k = 0; k < tile; k += bench::transpose_rows)
    square[y + k][x] = in[(top + y + k) * n + left + x];
  __syncthreads();
  for (int k = 0; k < tile; k += bench::transpose_rows)
    out[(left + y + k) * n + top + x] = square[x][y + k];
}

__global__ void spmv_kernel(float *out, bench::sparse_matrix matrix,
                            const float *x, int n) {
  if (int row = bench::global_x(); row < n)
    out[row] = matrix.row_times(row, x);
}

struct kernels : bench::cuda_device {
  using cuda_device::cuda_device;

  void multiply(float *out, const float *a, const float *b, int n) {
    constexpr int tile = bench::multiply_tile;
    dim3 grid(n / tile, n / tile), block(tile, tile);
    multiply_kernel<<<grid, block, 0, stream>>>(out, a, b, n);
  }
  void transpose(float *out, const float *in, int n) {
    constexpr int tile = bench::transpose_tile;
    dim3 grid(n / tile, n / tile), block(tile, bench::transpose_rows);
    transpose_kernel<<<grid, block, 0, stream>>>(out, in, n);
  }
  void spmv(float *out, bench::sparse_matrix matrix, const float *x, int n) {
    launch(spmv_kernel, n, out, matrix, x, n);
  }
};

} // namespace

int main(int argc, char **argv) { bench::run_matrices(kernels({argc, argv})); }
