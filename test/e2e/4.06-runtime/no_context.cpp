// Listing and choosing devices creates no CUDA context, which would take
// hundreds of megabytes on every GPU of a shared node.
// REQUIRES: cuda, linux
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out

#include "driver_function.hpp"

#include <sycl/sycl.hpp>

static bool has_context(const sycl::device &dev) {
  unsigned flags = 0;
  int is_active = 0;
  auto *get_state = test::driver_function<int(int, unsigned *, int *)>(
      "libcuda.so.1", "cuDevicePrimaryCtxGetState");
  CHECK_EQ(get_state(sycl::get_native<sycl::backend::ext_oneapi_cuda>(dev),
                     &flags, &is_active),
           0);
  return is_active != 0;
}

int main() {
  const sycl::device chosen(sycl::gpu_selector_v);
  for (const sycl::device &dev : sycl::device::get_devices()) {
    CHECK(!dev.get_info<sycl::info::device::aspects>().empty());
    CHECK(!has_context(dev));
  }
  sycl::queue(chosen).single_task([] {}).wait();
  CHECK(has_context(chosen));
}
