// The macros by which programs ask what the library has.

#ifndef SYCL_DETAIL_FEATURES_HPP
#define SYCL_DETAIL_FEATURES_HPP

// Those of DPC++ 2025.3, whose interface this follows. Without them, libraries
// take the compiler for an old one.
#define __SYCL_COMPILER_VERSION 20260112
#define __LIBSYCL_MAJOR_VERSION 8
#define __LIBSYCL_MINOR_VERSION 0
#define __LIBSYCL_PATCH_VERSION 0

#define SYCL_IMPLEMENTATION_SCYTHE 1
#define SYCL_FEATURE_SET_FULL 1
#define SYCL_DEVICE_COPYABLE 1
#define SYCL_BACKEND_OPENCL 1
#define SYCL_EXT_ONEAPI_BACKEND_CUDA 1

// An extension that has a header defines its macro there.
#define SYCL_EXT_ONEAPI_ASSERT 1
#define SYCL_EXT_ONEAPI_PEER_ACCESS 1

#endif
