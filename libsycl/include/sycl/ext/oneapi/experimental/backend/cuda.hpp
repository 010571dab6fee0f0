// Where DPC++ has its experimental interoperability with CUDA.

#ifndef SYCL_EXT_ONEAPI_EXPERIMENTAL_BACKEND_CUDA_HPP
#define SYCL_EXT_ONEAPI_EXPERIMENTAL_BACKEND_CUDA_HPP

#include <sycl/backend/cuda.hpp>

#endif
