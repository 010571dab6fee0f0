// Interoperability with CUDA, and its handles' names for a program that does
// not include <cuda.h>. They are the same types, so it may include that too.

#ifndef SYCL_BACKEND_CUDA_HPP
#define SYCL_BACKEND_CUDA_HPP

#include <sycl/interop.hpp>

// NOLINTBEGIN(readability-identifier-naming)
using CUdevice = int;
using CUcontext = CUctx_st *;
using CUstream = CUstream_st *;
using CUevent = CUevent_st *;
using CUdeviceptr = unsigned long long;
// NOLINTEND(readability-identifier-naming)

#endif
