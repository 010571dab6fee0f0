// Kernels that this file never launches.

#include "free_functions.hpp"

void defined_elsewhere(int *data, int factor) {
  auto item = sycl::ext::oneapi::this_work_item::get_nd_item<1>();
  data[item.get_global_id(0)] *= factor;
}

extern "C" SYCL_EXT_ONEAPI_FUNCTION_PROPERTY(
    (syclexp::single_task_kernel)) void never_named(int *data, short value) {
  *data = value;
}
