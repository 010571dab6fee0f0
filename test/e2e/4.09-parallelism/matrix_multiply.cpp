// A tiled matrix multiply: two local accessors, and barriers in a loop.
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out
// RUN: %{build} -O0 -o %t.O0.out
// RUN: %{run} %t.O0.out

#include "device_array.hpp"

constexpr std::size_t tile = 8;
// No side is a multiple of the tile.
constexpr std::size_t rows = 37, inner = 53, columns = 29;

constexpr std::size_t round_up(std::size_t n) {
  return (n + tile - 1) / tile * tile;
}

/// Small integers, whose products and sums are exact.
std::vector<float> make_matrix(std::size_t size, std::size_t period) {
  std::vector<float> values(size);
  for (std::size_t i = 0; i < size; ++i)
    values[i] = static_cast<float>(i % period) - 5;
  return values;
}

int main() {
  sycl::queue queue;
  const std::vector<float> left = make_matrix(rows * inner, 11),
                           right = make_matrix(inner * columns, 13);
  test::device_array<float> a(queue, left), b(queue, right),
      product(queue, rows * columns);

  queue.submit([&](sycl::handler &cgh) {
    sycl::local_accessor<float, 2> a_tile({tile, tile}, cgh),
        b_tile({tile, tile}, cgh);
    const sycl::nd_range<2> space({round_up(rows), round_up(columns)},
                                  {tile, tile});
    cgh.parallel_for(space, [=, a = a.data(), b = b.data(),
                             out = product.data()](sycl::nd_item<2> item) {
      const std::size_t row = item.get_global_id(0),
                        column = item.get_global_id(1);
      const std::size_t y = item.get_local_id(0), x = item.get_local_id(1);
      float sum = 0;
      for (std::size_t k = 0; k < inner; k += tile) {
        a_tile[y][x] = row < rows && k + x < inner ? a[row * inner + k + x] : 0;
        b_tile[item.get_local_id()] = k + y < inner && column < columns
                                          ? b[(k + y) * columns + column]
                                          : 0;
        item.barrier(sycl::access::fence_space::local_space);
        for (std::size_t i = 0; i < tile; ++i)
          sum += a_tile[y][i] * b_tile[i][x];
        sycl::group_barrier(item.get_group());
      }
      if (row < rows && column < columns)
        out[row * columns + column] = sum;
    });
  });

  product.check([&](std::size_t i) {
    float sum = 0;
    for (std::size_t k = 0; k < inner; ++k)
      sum += left[i / columns * inner + k] * right[k * columns + i % columns];
    return sum;
  });
}
