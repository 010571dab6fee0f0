// Interoperability with HIP, and its handles' names for a program that does not
// include HIP's headers. They are the same types, so it may include those too.

#ifndef SYCL_EXT_ONEAPI_BACKEND_HIP_HPP
#define SYCL_EXT_ONEAPI_BACKEND_HIP_HPP

#include <sycl/interop.hpp>

// On that platform, HIP's headers give these names to CUDA's types.
#ifndef __HIP_PLATFORM_NVIDIA__
// NOLINTBEGIN(readability-identifier-naming)
using hipDevice_t = int;
using hipStream_t = ihipStream_t *;
using hipEvent_t = ihipEvent_t *;
using hipDeviceptr_t = void *;
// NOLINTEND(readability-identifier-naming)
#endif

#endif
