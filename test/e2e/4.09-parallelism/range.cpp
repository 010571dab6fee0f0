// A range kernel runs each item exactly once, whatever the range's shape.
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out

#include "device_array.hpp"

template <int Dimensions>
void check_range(sycl::queue &queue, sycl::range<Dimensions> extent,
                 sycl::id<Dimensions> offset = {}) {
  // The padding past the range must stay untouched.
  const std::size_t size = extent.size();
  test::device_array<unsigned> visits(queue, size + 2048);
  queue.submit([&](sycl::handler &cgh) {
    cgh.parallel_for(extent, offset,
                     [=, out = visits.data()](sycl::item<Dimensions> item) {
                       std::size_t position = 0;
                       for (int d = 0; d < Dimensions; ++d)
                         position = position * extent[d] + item[d] - offset[d];
                       const bool agrees = item.get_range() == extent &&
                                           item.get_offset() == offset &&
                                           item.get_linear_id() == position;
                       out[position] += agrees ? 1 : 100;
                     });
  });
  visits.check([&](std::size_t i) { return i < size; });
}

void check_argument_types(sycl::queue &queue) {
  constexpr std::size_t size = 77;
  test::device_array<int> values(queue, size);
  int *out = values.data();
  queue.parallel_for(size, [=](sycl::id<1> i) { out[i] += i; }).wait();
  queue.parallel_for(sycl::range{size}, [=](int i) { out[i] += i; }).wait();
  queue.parallel_for(sycl::range{7, 11}, [=](auto item) {
    static_assert(std::is_same_v<decltype(item), sycl::item<2>>);
    out[item.get_linear_id()] += item[0] * 11 + item[1];
  });
  values.check([](std::size_t i) { return 3 * i; });
}

int main() {
  sycl::queue queue;
  for (const std::size_t size : {0, 1, 31, 257, 1024, 100003})
    check_range(queue, sycl::range{size});
  for (const sycl::range<2> extent :
       {sycl::range{1, 1}, {37, 53}, {1009, 1}, {1, 1009}, {3, 0}})
    check_range(queue, extent);
  for (const sycl::range<3> extent :
       {sycl::range{7, 11, 13}, {67, 1, 2}, {2, 3, 515}})
    check_range(queue, extent);

  check_range(queue, sycl::range{301}, sycl::id{std::size_t{1} << 33});
  check_range(queue, sycl::range{19, 23}, sycl::id{5, 1000});
  check_range(queue, sycl::range{5, 6, 7}, sycl::id{3, 2, 1});

  // Past CUDA's 65,535 groups in y and z, for any group that a GPU allows.
  check_range(queue, sycl::range{65536 * 1024 + 3, 1});
  check_range(queue, sycl::range{65536 * 64 + 3, 1, 2});

  check_argument_types(queue);
}
