// What only CUDA's driver API has.

#ifndef LIBSYCL_BACKENDS_CUDA_CUDA_API_HPP
#define LIBSYCL_BACKENDS_CUDA_CUDA_API_HPP

#include "backends/gpu/module_api.hpp"

#include <cstddef>

namespace sycl::detail::cuda {

using gpu::handle;
using gpu::result;

/// A CUlaunchAttribute whose value is an int.
struct launch_attribute {
  int id;
  alignas(8) int value;
  char rest_of_value[60];
};

/// A CUlaunchConfig.
struct launch_config {
  unsigned groups[3];
  unsigned shape[3];
  unsigned local_bytes;
  handle stream;
  launch_attribute *attributes;
  unsigned attribute_count;
};

// These are in drivers from CUDA 10 on.
#define SCYTHE_CUDA_API(X)                                                     \
  X(initialize, cuInit, (unsigned))                                            \
  X(driver_version, cuDriverGetVersion, (int *))                               \
  X(error_name, cuGetErrorName, (int, const char **))                          \
  X(error_text, cuGetErrorString, (int, const char **))                        \
  X(get_device, cuDeviceGet, (int *, int))                                     \
  X(retain_primary_context, cuDevicePrimaryCtxRetain, (handle *, int))         \
  X(get_context, cuCtxGetCurrent, (handle *))                                  \
  X(set_context, cuCtxSetCurrent, (handle))                                    \
  X(push_context, cuCtxPushCurrent_v2, (handle))                               \
  X(pop_context, cuCtxPopCurrent_v2, (handle *))                               \
  X(context_device, cuCtxGetDevice, (int *))                                   \
  X(enable_peer, cuCtxEnablePeerAccess, (handle, unsigned))                    \
  X(disable_peer, cuCtxDisablePeerAccess, (handle))                            \
  X(stream_context, cuStreamGetCtx, (handle, handle *))                        \
  X(copy, cuMemcpyAsync, (void *, const void *, std::size_t, handle))          \
  X(set_function_attribute, cuFuncSetAttribute, (handle, int, int))

// From CUDA 11.8 on, and null before.
#define SCYTHE_OPTIONAL_CUDA_API(X)                                            \
  X(launch_with, cuLaunchKernelEx,                                             \
    (const launch_config *, handle, void **, void **))

#define SCYTHE_CUDA_CONSTANTS(X)                                               \
  X(invalid_context, CUDA_ERROR_INVALID_CONTEXT, 201)                          \
  X(invalid_handle, CUDA_ERROR_INVALID_HANDLE, 400)                            \
  X(launch_early, CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION, 6)    \
  X(capability_major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, 75)        \
  X(capability_minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, 76)        \
  X(max_shared_opt_in, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN,  \
    97)                                                                        \
  X(pci_ids, CU_DEVICE_ATTRIBUTE_GPU_PCI_DEVICE_ID, 139)                       \
  X(function_max_dynamic_shared,                                               \
    CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, 8)

struct cuda_api : gpu::module_api {
  SCYTHE_CUDA_API(SCYTHE_DECLARE_ENTRY)
  SCYTHE_OPTIONAL_CUDA_API(SCYTHE_DECLARE_ENTRY)
};

SCYTHE_CUDA_CONSTANTS(SCYTHE_DECLARE_CONSTANT)

} // namespace sycl::detail::cuda

#endif
