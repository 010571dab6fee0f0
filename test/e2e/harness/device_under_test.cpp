// A test's kernels run on the device under test, and on no other.
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out filtered
// RUN: %{run-unfiltered-devices} %t.out

#include "check.hpp"

#include <sycl/sycl.hpp>

int main(int argc, char **) {
  bool is_filtered = argc > 1;
  CHECK_EQ(std::getenv("ONEAPI_DEVICE_SELECTOR") != nullptr, is_filtered);
  if (!is_filtered)
    return 0;

  sycl::queue queue;
  for (const sycl::device &device : sycl::device::get_devices())
    CHECK(device.get_backend() == queue.get_device().get_backend());

  int *answer = sycl::malloc_host<int>(1, queue);
  *answer = 6;
  queue.single_task([=] { *answer *= 7; }).wait();
  CHECK_EQ(*answer, 42);
  sycl::free(answer, queue);
}
