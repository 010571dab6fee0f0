// A kernel that another file defines.

#ifndef SCYTHE_TEST_FREE_FUNCTIONS_HPP
#define SCYTHE_TEST_FREE_FUNCTIONS_HPP

#include <sycl/sycl.hpp>

namespace syclexp = sycl::ext::oneapi::experimental;

SYCL_EXT_ONEAPI_FUNCTION_PROPERTY((syclexp::nd_range_kernel<1>))
void defined_elsewhere(int *data, int factor);

#endif
