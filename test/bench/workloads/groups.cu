#include "cuda_device.cuh"
#include "groups.hpp"

#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>

namespace {

using bench::group_size, bench::histogram_chunk, bench::scan_chunk;

using block_reduce = cub::BlockReduce<unsigned, group_size>;
using block_scan =
    cub::BlockScan<unsigned, group_size, cub::BLOCK_SCAN_WARP_SCANS>;

__global__ void histogram_kernel(unsigned *bins, const unsigned *in) {
  __shared__ unsigned counts[bench::bin_count];
  int own = threadIdx.x;
  const unsigned *chunk = in + blockIdx.x * histogram_chunk;
  counts[own] = 0;
  __syncthreads();
  for (int k = 0; k < histogram_chunk; k += group_size)
    atomicAdd(&counts[chunk[k + own] % bench::bin_count], 1);
  __syncthreads();
  atomicAdd(&bins[own], counts[own]);
}

__global__ void sum_chunks_kernel(unsigned *sums, const unsigned *in) {
  __shared__ block_reduce::TempStorage storage;
  int first = blockIdx.x * scan_chunk + threadIdx.x;
  unsigned sum = 0;
  for (int k = 0; k < scan_chunk; k += group_size)
    sum += in[first + k];
  sum = block_reduce(storage).Sum(sum);
  if (threadIdx.x == 0)
    sums[blockIdx.x] = sum;
}

__global__ void scan_sums_kernel(unsigned *starts, const unsigned *sums,
                                 int chunks) {
  __shared__ block_scan::TempStorage storage;
  unsigned carry = 0;
  for (int first = 0; first < chunks; first += group_size) {
    int i = first + threadIdx.x;
    unsigned sum = 0, total = 0;
    block_scan(storage).ExclusiveSum(i < chunks ? sums[i] : 0, sum, total);
    if (i < chunks)
      starts[i] = carry + sum;
    carry += total;
    __syncthreads();
  }
}

__global__ void scan_chunks_kernel(unsigned *out, const unsigned *in,
                                   const unsigned *starts) {
  __shared__ block_scan::TempStorage storage;
  int first = blockIdx.x * scan_chunk + threadIdx.x;
  unsigned carry = starts[blockIdx.x];
  for (int k = 0; k < scan_chunk; k += group_size) {
    unsigned sum = 0, total = 0;
    block_scan(storage).InclusiveSum(in[first + k], sum, total);
    out[first + k] = carry + sum;
    carry += total;
    __syncthreads();
  }
}

struct kernels : bench::cuda_device {
  using cuda_device::cuda_device;

  void histogram(unsigned *bins, const unsigned *in, int chunks) {
    histogram_kernel<<<chunks, group_size, 0, stream>>>(bins, in);
  }
  void sum_chunks(unsigned *sums, const unsigned *in, int chunks) {
    sum_chunks_kernel<<<chunks, group_size, 0, stream>>>(sums, in);
  }
  void scan_sums(unsigned *starts, const unsigned *sums, int chunks) {
    scan_sums_kernel<<<1, group_size, 0, stream>>>(starts, sums, chunks);
  }
  void scan_chunks(unsigned *out, const unsigned *in, const unsigned *starts,
                   int chunks) {
    scan_chunks_kernel<<<chunks, group_size, 0, stream>>>(out, in, starts);
  }
};

} // namespace

int main(int argc, char **argv) { bench::run_groups(kernels({argc, argv})); }
