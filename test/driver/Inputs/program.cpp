// Prints "7 14" if its kernel ran.

#include <sycl/sycl.hpp>

#include <cstdio>

int main() {
  sycl::queue queue;
  int *data = sycl::malloc_host<int>(2, queue);
  queue.parallel_for(2, [=](sycl::id<1> i) { data[i] = 7 * (i[0] + 1); });
  queue.wait();
  std::printf("%d %d\n", data[0], data[1]);
  sycl::free(data, queue);
}
