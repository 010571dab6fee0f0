// The smallest useful SYCL program: y = a * x + y on the default device.

#include <sycl/sycl.hpp>

#include <cstddef>
#include <cstdio>
#include <string>

int main() {
  constexpr std::size_t count = 1 << 20;
  constexpr float a = 2;

  sycl::queue queue;
  float *x = sycl::malloc_shared<float>(count, queue);
  float *y = sycl::malloc_shared<float>(count, queue);
  for (std::size_t i = 0; i < count; ++i) {
    x[i] = static_cast<float>(i);
    y[i] = 1;
  }

  queue.parallel_for(count, [=](sycl::id<1> i) { y[i] += a * x[i]; }).wait();

  std::size_t wrong = 0;
  for (std::size_t i = 0; i < count; ++i)
    wrong += y[i] != a * x[i] + 1;
  std::string name = queue.get_device().get_info<sycl::info::device::name>();
  std::printf("saxpy on %s: %zu of %zu wrong\n", name.c_str(), wrong, count);

  sycl::free(x, queue);
  sycl::free(y, queue);
  return wrong == 0 ? 0 : 1;
}
