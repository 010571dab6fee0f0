#include "device_globals.hpp"

SYCL_EXTERNAL syclexp::device_global<int> defined_elsewhere{2};
static syclexp::device_global<int> same_name{5000};

SYCL_EXTERNAL void increment() {
  ++defined_elsewhere;
  ++shared_inline;
  ++shared_template<long long>;
  ++same_name;
}

void increment_on(sycl::queue &queue) {
  queue.single_task([] { increment(); }).wait();
}

int read_other_same_name(sycl::queue &queue) {
  int value = 0;
  queue.copy(same_name, &value).wait();
  return value;
}
