#include "matrix.hpp"
#include "sycl_device.hpp"

namespace {

struct kernels : bench::sycl_device {
  using sycl_device::sycl_device;

  void multiply(float *out, const float *a, const float *b, std::size_t n) {
    constexpr std::size_t tile = bench::multiply_tile;
    queue.submit([&](sycl::handler &handler) {
      sycl::range<2> shape(tile, tile);
      sycl::local_accessor<float, 2> a_tile(shape, handler);
      sycl::local_accessor<float, 2> b_tile(shape, handler);
      sycl::nd_range<2> items({n, n}, shape);
      handler.parallel_for(items, [=](sycl::nd_item<2> item) {
        std::size_t row = item.get_global_id(0), column = item.get_global_id(1);
        std::size_t y = item.get_local_id(0), x = item.get_local_id(1);
        float sum = 0;
        for (std::size_t first = 0; first < n; first += tile) {
          a_tile[y][x] = a[row * n + first + x];
          b_tile[y][x] = b[(first + y) * n + column];
          sycl::group_barrier(item.get_group());
          for (std::size_t k = 0; k < tile; ++k)
            sum += a_tile[y][k] * b_tile[k][x];
          sycl::group_barrier(item.get_group());
        }
        out[row * n + column] = sum;
      });
    });
  }

  void transpose(float *out, const float *in, std::size_t n) {
    constexpr std::size_t tile = bench::transpose_tile;
    constexpr std::size_t rows = bench::transpose_rows;
    queue.submit([&](sycl::handler &handler) {
      sycl::local_accessor<float, 2> square({tile, tile + 1}, handler);
      sycl::nd_range<2> items({n / tile * rows, n}, {rows, tile});
      handler.parallel_for(items, [=](sycl::nd_item<2> item) {
        std::size_t top = item.get_group(0) * tile;
        std::size_t left = item.get_group(1) * tile;
        std::size_t y = item.get_local_id(0), x = item.get_local_id(1);
        for (std::size_t k = 0; k < tile; k += rows)
          square[y + k][x] = in[(top + y + k) * n + left + x];
        sycl::group_barrier(item.get_group());
        for (std::size_t k = 0; k < tile; k += rows)
          out[(left + y + k) * n + top + x] = square[x][y + k];
      });
    });
  }

  void spmv(float *out, bench::sparse_matrix matrix, const float *x,
            std::size_t n) {
    queue.parallel_for(
        n, [=](sycl::id<1> row) { out[row] = matrix.row_times(row[0], x); });
  }
};

} // namespace

int main(int argc, char **argv) { bench::run_matrices(kernels({argc, argv})); }
