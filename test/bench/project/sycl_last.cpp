// One of the two programs that warm the cache.

#include <cstdio>
#include <numeric>

#include <sycl/sycl.hpp>

int main() {
  constexpr int count = 64;
  sycl::queue queue;
  int *x = sycl::malloc_shared<int>(count, queue);
  std::iota(x, x + count, 0);
  queue.parallel_for(count, [=](sycl::id<1> i) { x[i] %= 2; }).wait();
  int odd = std::accumulate(x, x + count, 0);
  std::printf("%d odd\n", odd);
  sycl::free(x, queue);
  return odd == count / 2 ? 0 : 1;
}
