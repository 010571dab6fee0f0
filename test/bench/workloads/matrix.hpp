// Dense matrices in tiles of local memory, and a sparse one in CSR form.

#ifndef SCYTHE_BENCH_MATRIX_HPP
#define SCYTHE_BENCH_MATRIX_HPP

#include "array.hpp"

namespace bench {

constexpr int multiply_tile = 16;
/// A group of `transpose_rows` rows moves a square tile.
constexpr int transpose_tile = 32;
constexpr int transpose_rows = 8;

struct sparse_matrix {
  const int *row_starts;
  const int *columns;
  const float *values;

  template <class Index>
  BENCH_SHARED float row_times(Index row, const float *x) const {
    float sum = 0;
    for (int k = row_starts[row]; k < row_starts[row + 1]; ++k)
      sum += values[k] * x[columns[k]];
    return sum;
  }
};

template <class Device>
void run_multiply(Device &device) {
  if (!device.options.wants("matmul"))
    return;
  const std::size_t n = device.size(2048, 512, 48);
  constexpr whole_numbers<float, 4> a_at{0}, b_at{1};
  array<float, Device> a(device, n, n), b(device, n, n), out(device, n, n);
  a.fill(a_at);
  b.fill(b_at);
  report("matmul", measure(device, [&] { device.multiply(out, a, b, n); }));

  auto is_right = [=](std::size_t i, float value) {
    std::size_t row = i / n, column = i % n;
    for (std::size_t k = 0; k < n; ++k)
      value -= a_at(row * n + k) * b_at(k * n + column);
    return value == 0;
  };
  out.check("matmul", is_right, device.size(509, 13, 1));
}

template <class Device>
void run_transpose(Device &device) {
  if (!device.options.wants("transpose"))
    return;
  const std::size_t n = device.size(8192, 4096, 96);
  constexpr whole_numbers<float, 24> in_at;
  array<float, Device> in(device, n, n), out(device, n, n);
  in.fill(in_at);
  report("transpose", measure(device, [&] { device.transpose(out, in, n); }),
         2 * in.bytes());
  out.check("transpose", [=](std::size_t i, float value) {
    return value == in_at(i % n * n + i / n);
  });
}

/// A row has 8 to 23 entries, scattered over a band.
template <class Device>
void run_sparse(Device &device) {
  if (!device.options.wants("spmv"))
    return;
  const std::size_t n = device.size(1 << 21, 1 << 19, 1001);
  constexpr int band_bits = 12;
  std::vector<int> starts(n + 1);
  for (std::size_t row = 0; row < n; ++row)
    starts[row + 1] = starts[row] + 8 + whole_numbers<int, 4>()(row);
  auto column_at = [](std::size_t row, std::size_t k) {
    return row + whole_numbers<int, band_bits>()(k);
  };
  constexpr whole_numbers<float, 8> value_at{1}, x_at{2};

  array<int, Device> row_starts(device, n + 1), columns(device, starts[n]);
  array<float, Device> values(device, starts[n]);
  array<float, Device> x(device, n + (1 << band_bits)), out(device, n);
  row_starts.fill([&](std::size_t row) { return starts[row]; });
  columns.fill([&, row = 0](int k) mutable {
    row += k == starts[row + 1];
    return column_at(row, k);
  });
  values.fill(value_at);
  x.fill(x_at);
  sparse_matrix matrix{row_starts, columns, values};
  report("spmv", measure(device, [&] { device.spmv(out, matrix, x, n); }),
         2 * values.bytes() + 3 * out.bytes());

  out.check("spmv", [&](std::size_t row, float value) {
    for (int k = starts[row]; k < starts[row + 1]; ++k)
      value -= value_at(k) * x_at(column_at(row, k));
    return value == 0;
  });
}

template <class Device>
void run_matrices(Device device) {
  run_multiply(device);
  run_transpose(device);
  run_sparse(device);
}

} // namespace bench

#endif
