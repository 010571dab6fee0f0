// A GPU has a second entry for these kernels. Both give the same results, at
// sizes that leave a tail, in place, and where a guess of the compiler's fails.
// RUN: %{build} -o %t.out
// RUN: env SCYTHE_TUNED_KERNELS=always %{run} %t.out
// RUN: %{run} %t.out

#include "device_array.hpp"

#include <numeric>

namespace {

using std::size_t;
using test::device_array;

std::vector<unsigned> counting(size_t size) {
  std::vector<unsigned> values(size);
  std::iota(values.begin(), values.end(), 0);
  return values;
}

/// Runs update(data, data, i) for each i, on the device and on the host.
template <class Update>
void check_in_place(sycl::queue &queue, size_t size, Update update) {
  std::vector<unsigned> expected = counting(size + 1024);
  const device_array<unsigned> array(queue, expected);
  unsigned *first = array.data();
  unsigned *second = array.data();
  queue.parallel_for(size, [=](sycl::id<1> i) { update(first, second, i); });
  for (size_t i = 0; i < size; ++i)
    update(expected.data(), expected.data(), i);
  CHECK(array.to_host() == expected);
}

void check_streams(sycl::queue &queue, size_t size) {
  check_in_place(queue, size, [](unsigned *a, unsigned *b, size_t i) {
    a[i] = 3 * b[i] + 1;
    b[i] ^= a[i] >> 3;
    a[i] += b[i];
  });
  check_in_place(queue, size, [=](unsigned *a, unsigned *, size_t i) {
    if (i < size * 2 / 3)
      a[i] *= 5;
  });
  check_in_place(queue, size, [](unsigned *a, unsigned *b, size_t i) {
    if (a[i] % 3 == 0)
      b[i] = 7;
    a[i] += 2;
  });
}

void check_offset(sycl::queue &queue) {
  const device_array<int> array(queue, 5000);
  queue.submit([&](sycl::handler &cgh) {
    cgh.parallel_for(sycl::range<1>(3000), sycl::id<1>(17),
                     [data = array.data()](sycl::id<1> i) { data[i] += 1; });
  });
  array.check([](size_t i) { return i >= 17 && i < 3017; });
}

void check_stencil(sycl::queue &queue, sycl::range<3> extent) {
  const std::vector<unsigned> values = counting(extent.size());
  const device_array<unsigned> input(queue, values);
  const device_array<unsigned> output(queue, extent.size(), 1);
  const size_t rows = extent[1];
  const size_t columns = extent[2];
  auto at = [=](const unsigned *in, size_t i, size_t row) {
    return row == 0 || row == rows - 1
               ? 0
               : in[i - columns] * in[i + columns] + in[i];
  };
  queue.parallel_for(
      extent, [=, in = input.data(), out = output.data()](sycl::item<3> item) {
        out[item.get_linear_id()] += at(in, item.get_linear_id(), item[1]);
      });
  output.check(
      [&](size_t i) { return 1 + at(values.data(), i, i / columns % rows); });
}

/// The compiler expects rows of 8.
void check_tile(sycl::queue &queue, size_t row_length) {
  const device_array<size_t> output(queue, 64);
  queue.submit([&](sycl::handler &cgh) {
    sycl::range<2> shape(8, 8);
    shape[1] = row_length;
    const sycl::local_accessor<size_t, 2> tile(shape, cgh);
    cgh.parallel_for(sycl::nd_range<2>({8, 8}, {8, 8}),
                     [=, out = output.data()](sycl::nd_item<2> item) {
                       const sycl::id<2> own = item.get_local_id();
                       tile[own] = item.get_local_linear_id();
                       sycl::group_barrier(item.get_group());
                       out[item.get_local_linear_id()] =
                           tile[own[1]][own[0]] + 100 * tile.get_range()[1];
                     });
  });
  output.check([=](size_t i) { return i % 8 * 8 + i / 8 + 100 * row_length; });
}

/// Each launch reads what another part of the one before wrote, and may start
/// before that has ended.
void check_chain(sycl::queue &queue, size_t size) {
  constexpr unsigned steps = 200;
  const device_array<unsigned> even(queue, counting(size));
  const device_array<unsigned> odd(queue, size);
  unsigned *from = even.data();
  unsigned *to = odd.data();
  for (unsigned step = 0; step < steps; ++step, std::swap(from, to))
    queue.parallel_for(size,
                       [=](sycl::id<1> i) { to[i] = from[size - 1 - i] + 1; });
  even.check([](size_t i) { return i + steps; });
}

} // namespace

int main() {
  sycl::queue queue(sycl::property::queue::in_order{});
  for (size_t size : {1, 255, 257, 1024, 3001, 1'200'007})
    check_streams(queue, size);
  check_offset(queue);
  for (sycl::range<3> extent :
       {sycl::range(1, 1, 1), sycl::range(3, 7, 5), sycl::range(2, 64, 33),
        sycl::range(9, 258, 515)})
    check_stencil(queue, extent);
  check_tile(queue, 8);
  check_tile(queue, 9);
  check_chain(queue, 1000);
  check_chain(queue, 100'003);
}
