// A whole program with one kernel, which ../whole_process.cpp measures.

#include <sycl/sycl.hpp>

int main() {
  sycl::queue queue{sycl::property::queue::in_order()};
  constexpr int n = 1024;
  int *squares = sycl::malloc_device<int>(n, queue);
  queue.parallel_for(n, [=](sycl::id<1> i) { squares[i] = i[0] * i[0]; });
  int last = 0;
  queue.copy(squares + n - 1, &last, 1).wait();
  sycl::free(squares, queue);
  return last != (n - 1) * (n - 1);
}
