// A DLL whose globals hold a stream, events, memory and an image of a GPU, and
// ask for nothing when they are destroyed.

#include <sycl/sycl.hpp>

static sycl::queue queue(sycl::gpu_selector_v,
                         sycl::property::queue::enable_profiling());
static sycl::buffer<int> sum(1);
static sycl::event last;

extern "C" __declspec(dllexport) void run(int *) {
  last = queue.submit([&](sycl::handler &cgh) {
    cgh.parallel_for(sycl::range(1000), sycl::reduction(sum, cgh, sycl::plus()),
                     [](sycl::id<1>, auto &total) { total += 1; });
  });
}
