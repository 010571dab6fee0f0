// Tiles of local memory have no natural twin here.

#include "matrix.hpp"
#include "openmp_device.hpp"

namespace {

struct kernels : bench::openmp_device {
  using openmp_device::openmp_device;

  static void spmv(float *out, bench::sparse_matrix matrix, const float *x,
                   std::size_t n) {
#pragma omp parallel for
    for (std::size_t row = 0; row < n; ++row)
      out[row] = matrix.row_times(row, x);
  }
};

} // namespace

int main(int argc, char **argv) {
  kernels device({argc, argv});
  bench::run_sparse(device);
}
