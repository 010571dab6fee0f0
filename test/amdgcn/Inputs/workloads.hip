// The twins of workloads.cpp.

#include <hip/hip_runtime.h>

constexpr size_t tile = 16;

static __device__ size_t global_id() {
  return size_t{blockIdx.x} * blockDim.x + threadIdx.x;
}

__global__ void stream_copy(const double *a, double *c, size_t n) {
  if (const size_t i = global_id(); i < n)
    c[i] = a[i];
}

__global__ void stream_mul(double *b, const double *c, double scalar,
                           size_t n) {
  if (const size_t i = global_id(); i < n)
    b[i] = scalar * c[i];
}

__global__ void stream_add(const double *a, const double *b, double *c,
                           size_t n) {
  if (const size_t i = global_id(); i < n)
    c[i] = a[i] + b[i];
}

__global__ void stream_triad(double *a, const double *b, const double *c,
                             double scalar, size_t n) {
  if (const size_t i = global_id(); i < n)
    a[i] = b[i] + scalar * c[i];
}

static __device__ void multiply(const float *a, const float *b, float *c,
                                size_t n, float *a_tile, float *b_tile,
                                size_t pitch) {
  const size_t y = threadIdx.y, x = threadIdx.x;
  const size_t row = blockIdx.y * tile + y, column = blockIdx.x * tile + x;
  float sum = 0;
  for (size_t first = 0; first < n; first += tile) {
    a_tile[y * pitch + x] = a[row * n + first + x];
    b_tile[y * pitch + x] = b[(first + y) * n + column];
    __syncthreads();
    for (size_t k = 0; k < tile; ++k)
      sum += a_tile[y * pitch + k] * b_tile[k * pitch + x];
    __syncthreads();
  }
  c[row * n + column] = sum;
}

constexpr unsigned tile_items = tile * tile;

__global__ void __launch_bounds__(tile_items)
    matmul_fixed_pitch(const float *a, const float *b, float *c, size_t n) {
  __shared__ float a_tile[tile_items], b_tile[tile_items];
  multiply(a, b, c, n, a_tile, b_tile, tile);
}

/// The length of a row is an argument, as in a two-dimensional local_accessor.
__global__ void __launch_bounds__(tile_items)
    matmul_run_time_pitch(const float *a, const float *b, float *c, size_t n,
                          size_t pitch) {
  extern __shared__ float tiles[];
  multiply(a, b, c, n, tiles, tiles + tile * pitch, pitch);
}

__global__ void tree_dot(const double *a, const double *b, double *sums,
                         size_t n) {
  extern __shared__ double partial[];
  const size_t self = threadIdx.x;
  double sum = 0;
  for (size_t i = global_id(); i < n; i += size_t{gridDim.x} * blockDim.x)
    sum += a[i] * b[i];
  partial[self] = sum;
  for (size_t half = blockDim.x / 2; half > 0; half /= 2) {
    __syncthreads();
    if (self < half)
      partial[self] += partial[self + half];
  }
  if (self == 0)
    sums[blockIdx.x] = partial[0];
}

/// Only the first thread's result covers the whole block.
static __device__ double block_sum(double sum, double *warp_sums) {
  for (unsigned delta = 1; delta < warpSize; delta *= 2)
    sum += __shfl_down(sum, delta);
  if (threadIdx.x % warpSize == 0)
    warp_sums[threadIdx.x / warpSize] = sum;
  __syncthreads();
  if (threadIdx.x < warpSize) {
    sum = threadIdx.x < blockDim.x / warpSize ? warp_sums[threadIdx.x] : 0;
    for (unsigned delta = 1; delta < warpSize; delta *= 2)
      sum += __shfl_down(sum, delta);
  }
  return sum;
}

/// The algorithm of sycl::reduction: a counted loop keeps eight pairs of loads
/// in flight, and the last block to finish adds up the sums of all.
__global__ void reduction_dot(const double *a, const double *b, double *result,
                              size_t n, size_t offset, size_t block_length,
                              double *block_sums, unsigned *finished_blocks) {
  extern __shared__ double warp_sums[];
  __shared__ bool is_last_block;
  double sum = 0;
  const size_t warp_length =
      (block_length >> __builtin_ctz(blockDim.x)) * warpSize;
  const size_t start =
      blockIdx.x * block_length + threadIdx.x / warpSize * warp_length;
  const size_t end = min(start + warp_length, n);
  if (const size_t first = start + threadIdx.x % warpSize; first < end) {
    const size_t count = (end - first - 1) / warpSize + 1;
#pragma unroll 8
    for (size_t i = 0; i < count; ++i) {
      const size_t k = offset + first + i * warpSize;
      sum += a[k] * b[k];
    }
  }
  sum = block_sum(sum, warp_sums);
  if (threadIdx.x == 0) {
    block_sums[blockIdx.x] = sum;
    __threadfence();
    is_last_block = atomicAdd(finished_blocks, 1) == gridDim.x - 1;
  }
  __syncthreads();
  if (!is_last_block)
    return;

  __threadfence();
  sum = 0;
  for (size_t i = threadIdx.x; i < gridDim.x; i += blockDim.x)
    sum += block_sums[i];
  sum = block_sum(sum, warp_sums);
  if (threadIdx.x == 0) {
    *result += sum;
    *finished_blocks = 0;
  }
}
