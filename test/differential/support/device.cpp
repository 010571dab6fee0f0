// Runs a generated kernel on the default device. The kernels' file includes it,
// which spares a pass over SYCL's headers.

#include "kernels.hpp"

#include <cstdlib>

/// The exit status that says so.
static constexpr int no_device = 77;

static sycl::queue open_queue() {
  if (sycl::device::get_devices().empty())
    std::exit(no_device);
  return sycl::queue(sycl::property::queue::in_order{});
}

sycl::queue &queue() {
  static sycl::queue only = open_queue();
  return only;
}

void run_on_device(const kernel_case &test, unsigned number, u8 *memory) {
  u8 *copy = sycl::malloc_device<u8>(test.bytes, queue());
  queue().memcpy(copy, memory, test.bytes);
  test.start({number, copy});
  queue().memcpy(memory, copy, test.bytes);
  queue().wait_and_throw();
  sycl::free(copy, queue());
}
