#include <cuda_runtime.h>

static __global__ void square_kernel(int *squares) {
  squares[threadIdx.x] = threadIdx.x * threadIdx.x;
}

int main() {
  constexpr int n = 1024;
  int *squares = nullptr;
  cudaMalloc(&squares, n * sizeof(int));
  square_kernel<<<1, n>>>(squares);
  int last = 0;
  cudaMemcpy(&last, squares + n - 1, sizeof(int), cudaMemcpyDeviceToHost);
  cudaFree(squares);
  return last != (n - 1) * (n - 1);
}
