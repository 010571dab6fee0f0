// Where DPC++ has its interoperability with HIP.

#ifndef SYCL_EXT_ONEAPI_BACKEND_HIP_HPP
#define SYCL_EXT_ONEAPI_BACKEND_HIP_HPP

#include <sycl/interop.hpp>

#endif
