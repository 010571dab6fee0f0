// The twins of work_items.cpp.

#include <hip/hip_runtime.h>

__global__ void local_id_x(size_t *out) { *out = threadIdx.x; }
__global__ void local_id_y(size_t *out) { *out = threadIdx.y; }
__global__ void local_id_z(size_t *out) { *out = threadIdx.z; }
__global__ void group_id_x(size_t *out) { *out = blockIdx.x; }
__global__ void group_id_y(size_t *out) { *out = blockIdx.y; }
__global__ void group_id_z(size_t *out) { *out = blockIdx.z; }
__global__ void global_id_x(size_t *out) {
  *out = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
}
__global__ void global_id_y(size_t *out) {
  *out = size_t{blockIdx.y} * blockDim.y + threadIdx.y;
}
__global__ void global_id_z(size_t *out) {
  *out = size_t{blockIdx.z} * blockDim.z + threadIdx.z;
}
__global__ void local_size_y(size_t *out) { *out = blockDim.y; }
__global__ void group_count_y(size_t *out) { *out = gridDim.y; }
__global__ void global_size_y(size_t *out) {
  *out = size_t{gridDim.y} * blockDim.y;
}

__global__ void lane_id(size_t *out) { *out = threadIdx.x % warpSize; }
__global__ void wave_id(size_t *out) { *out = threadIdx.x / warpSize; }
__global__ void wave_size(size_t *out) { *out = warpSize; }

__global__ void shuffle_select(int *data, unsigned lane) {
  data[threadIdx.x] = __shfl(data[threadIdx.x], lane);
}
__global__ void shuffle_select_double(double *data, unsigned lane) {
  data[threadIdx.x] = __shfl(data[threadIdx.x], lane);
}
__global__ void shuffle_left(int *data, unsigned delta) {
  data[threadIdx.x] = __shfl_down(data[threadIdx.x], delta);
}
__global__ void shuffle_right(int *data, unsigned delta) {
  data[threadIdx.x] = __shfl_up(data[threadIdx.x], delta);
}
__global__ void shuffle_xor(int *data, unsigned mask) {
  data[threadIdx.x] = __shfl_xor(data[threadIdx.x], mask);
}
__global__ void ballot(uint64_t *data) {
  data[threadIdx.x] = __ballot(data[threadIdx.x] == 7);
}

/// Like a local_accessor, the shared data starts where the launch says.
template <class T>
static __device__ T *shared_from(unsigned first_block) {
  extern __shared__ uint4 blocks[];
  return reinterpret_cast<T *>(blocks + first_block);
}

template <class Barrier>
static __device__ void pass_on(int *data, unsigned first_block,
                               Barrier barrier) {
  int *shared = shared_from<int>(first_block);
  const unsigned self = threadIdx.x;
  data[self] = 1;
  shared[self] = 2;
  barrier();
  data[self] = data[self / 2] + shared[self / 2];
}

__global__ void barrier_group(int *data, unsigned first_block) {
  pass_on(data, first_block, [] { __syncthreads(); });
}

// HIP has no barrier with a wider fence, and ROCm 5 no __syncwarp.
__global__ void barrier_device(int *data, unsigned first_block) {
  pass_on(data, first_block, [] {
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "agent");
    __builtin_amdgcn_s_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "agent");
  });
}
__global__ void barrier_system(int *data, unsigned first_block) {
  pass_on(data, first_block, [] {
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "");
    __builtin_amdgcn_s_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "");
  });
}
__global__ void barrier_wave(int *data, unsigned first_block) {
  pass_on(data, first_block, [] {
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
    __builtin_amdgcn_wave_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
  });
}

__global__ void dynamic_lds(float4 *data, unsigned bytes_block,
                            unsigned vectors_block) {
  char *bytes = shared_from<char>(bytes_block);
  float4 *vectors = shared_from<float4>(vectors_block);
  const unsigned self = threadIdx.x;
  vectors[self] = data[self];
  bytes[self] = self + 1;
  __syncthreads();
  data[self] = vectors[bytes[self / 2]];
}
