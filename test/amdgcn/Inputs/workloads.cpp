// Stream, matrix multiply and reduction kernels. workloads.hip has their twins.

#include <sycl/sycl.hpp>

#include <cstddef>

using std::size_t;
using vector = sycl::buffer<double>;

constexpr size_t tile = 16;

void stream_usm(sycl::queue &queue, double *a, double *b, double *c,
                double scalar, size_t n) {
  queue.parallel_for<class stream_copy>(n, [=](sycl::id<1> i) { c[i] = a[i]; });
  queue.parallel_for<class stream_mul>(
      n, [=](sycl::id<1> i) { b[i] = scalar * c[i]; });
  queue.parallel_for<class stream_add>(
      n, [=](sycl::id<1> i) { c[i] = a[i] + b[i]; });
  queue.parallel_for<class stream_triad>(
      n, [=](sycl::id<1> i) { a[i] = b[i] + scalar * c[i]; });
}

namespace accessors {

class stream_copy;
class stream_mul;
class stream_add;
class stream_triad;

void stream(sycl::queue &queue, vector &as, vector &bs, vector &cs,
            double scalar, size_t n) {
  queue.submit([&](sycl::handler &cgh) {
    const sycl::accessor a(as, cgh, sycl::read_only);
    const sycl::accessor c(cs, cgh, sycl::write_only);
    cgh.parallel_for<stream_copy>(n, [=](sycl::id<1> i) { c[i] = a[i]; });
  });
  queue.submit([&](sycl::handler &cgh) {
    const sycl::accessor b(bs, cgh, sycl::write_only);
    const sycl::accessor c(cs, cgh, sycl::read_only);
    cgh.parallel_for<stream_mul>(n,
                                 [=](sycl::id<1> i) { b[i] = scalar * c[i]; });
  });
  queue.submit([&](sycl::handler &cgh) {
    const sycl::accessor a(as, cgh, sycl::read_only);
    const sycl::accessor b(bs, cgh, sycl::read_only);
    const sycl::accessor c(cs, cgh, sycl::write_only);
    cgh.parallel_for<stream_add>(n, [=](sycl::id<1> i) { c[i] = a[i] + b[i]; });
  });
  queue.submit([&](sycl::handler &cgh) {
    const sycl::accessor a(as, cgh, sycl::write_only);
    const sycl::accessor b(bs, cgh, sycl::read_only);
    const sycl::accessor c(cs, cgh, sycl::read_only);
    cgh.parallel_for<stream_triad>(
        n, [=](sycl::id<1> i) { a[i] = b[i] + scalar * c[i]; });
  });
}

} // namespace accessors

/// Of square matrices, whose side is a multiple of the tile's.
template <class Tile>
void multiply(sycl::nd_item<2> item, const float *a, const float *b, float *c,
              size_t n, Tile &a_tile, Tile &b_tile) {
  const size_t y = item.get_local_id(0), x = item.get_local_id(1);
  const size_t row = item.get_global_id(0), column = item.get_global_id(1);
  float sum = 0;
  for (size_t first = 0; first < n; first += tile) {
    a_tile[y][x] = a[row * n + first + x];
    b_tile[y][x] = b[(first + y) * n + column];
    sycl::group_barrier(item.get_group());
    for (size_t k = 0; k < tile; ++k)
      sum += a_tile[y][k] * b_tile[k][x];
    sycl::group_barrier(item.get_group());
  }
  c[row * n + column] = sum;
}

void multiply_in_tiles(sycl::queue &queue, const float *a, const float *b,
                       float *c, size_t n) {
  const sycl::nd_range<2> space({n, n}, {tile, tile});
  queue.submit([&](sycl::handler &cgh) {
    const sycl::local_accessor<float[tile]> a_tile(tile, cgh),
        b_tile(tile, cgh);
    cgh.parallel_for<class matmul_fixed_pitch>(
        space,
        [=](sycl::nd_item<2> item) [[sycl::reqd_work_group_size(tile, tile)]] {
          multiply(item, a, b, c, n, a_tile, b_tile);
        });
  });
  queue.submit([&](sycl::handler &cgh) {
    const sycl::local_accessor<float, 2> a_tile({tile, tile}, cgh);
    const sycl::local_accessor<float, 2> b_tile({tile, tile}, cgh);
    cgh.parallel_for<class matmul_run_time_pitch>(
        space,
        [=](sycl::nd_item<2> item) [[sycl::reqd_work_group_size(tile, tile)]] {
          multiply(item, a, b, c, n, a_tile, b_tile);
        });
  });
}

void reduce_by_hand(sycl::handler &cgh, sycl::nd_range<1> space,
                    const double *a, const double *b, double *sums, size_t n) {
  const sycl::local_accessor<double> partial(space.get_local_range(), cgh);
  cgh.parallel_for<class tree_dot>(space, [=](sycl::nd_item<1> item) {
    const size_t self = item.get_local_id(0);
    double sum = 0;
    for (size_t i = item.get_global_id(0); i < n; i += item.get_global_range(0))
      sum += a[i] * b[i];
    partial[self] = sum;
    for (size_t half = item.get_local_range(0) / 2; half > 0; half /= 2) {
      sycl::group_barrier(item.get_group());
      if (self < half)
        partial[self] += partial[self + half];
    }
    if (self == 0)
      sums[item.get_group(0)] = partial[0];
  });
}

void reduce(sycl::queue &queue, const double *a, const double *b,
            double *result, size_t n) {
  queue.parallel_for<class reduction_dot>(
      sycl::range<1>(n), sycl::reduction(result, sycl::plus<double>()),
      [=](sycl::id<1> i, auto &sum) { sum += a[i] * b[i]; });
}
