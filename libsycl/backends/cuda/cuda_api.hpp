// What only CUDA's driver API has. Every symbol is in drivers from CUDA 9 on.

#ifndef LIBSYCL_BACKENDS_CUDA_CUDA_API_HPP
#define LIBSYCL_BACKENDS_CUDA_CUDA_API_HPP

#include "backends/gpu/module_api.hpp"

#include <cstddef>

namespace sycl::detail::cuda {

using gpu::handle;
using gpu::result;

#define SCYTHE_CUDA_API(X)                                                     \
  X(initialize, cuInit, (unsigned))                                            \
  X(driver_version, cuDriverGetVersion, (int *))                               \
  X(error_name, cuGetErrorName, (int, const char **))                          \
  X(error_text, cuGetErrorString, (int, const char **))                        \
  X(device_count, cuDeviceGetCount, (int *))                                   \
  X(get_device, cuDeviceGet, (int *, int))                                     \
  X(device_name, cuDeviceGetName, (char *, int, int))                          \
  X(device_attribute, cuDeviceGetAttribute, (int *, int, int))                 \
  X(device_memory_size, cuDeviceTotalMem_v2, (std::size_t *, int))             \
  X(retain_primary_context, cuDevicePrimaryCtxRetain, (handle *, int))         \
  X(get_context, cuCtxGetCurrent, (handle *))                                  \
  X(set_context, cuCtxSetCurrent, (handle))                                    \
  X(set_function_attribute, cuFuncSetAttribute, (handle, int, int))

#define SCYTHE_CUDA_CONSTANTS(X)                                               \
  X(max_threads, CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK, 1)                 \
  X(max_block_x, CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X, 2)                       \
  X(max_block_y, CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Y, 3)                       \
  X(max_block_z, CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z, 4)                       \
  X(max_grid_x, CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X, 5)                         \
  X(max_grid_y, CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y, 6)                         \
  X(max_grid_z, CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z, 7)                         \
  X(max_shared, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK, 8)            \
  X(clock_khz, CU_DEVICE_ATTRIBUTE_CLOCK_RATE, 13)                             \
  X(multiprocessors, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, 16)             \
  X(ecc_enabled, CU_DEVICE_ATTRIBUTE_ECC_ENABLED, 32)                          \
  X(l2_size, CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE, 38)                            \
  X(capability_major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, 75)        \
  X(capability_minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, 76)        \
  X(managed_memory, CU_DEVICE_ATTRIBUTE_MANAGED_MEMORY, 83)                    \
  X(host_atomics, CU_DEVICE_ATTRIBUTE_HOST_NATIVE_ATOMIC_SUPPORTED, 86)        \
  X(pageable_access, CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS, 88)           \
  X(concurrent_managed, CU_DEVICE_ATTRIBUTE_CONCURRENT_MANAGED_ACCESS, 89)     \
  X(max_shared_opt_in, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN,  \
    97)                                                                        \
  X(function_max_dynamic_shared,                                               \
    CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, 8)

struct cuda_api : gpu::module_api {
  SCYTHE_CUDA_API(SCYTHE_DECLARE_ENTRY)
};

SCYTHE_CUDA_CONSTANTS(SCYTHE_DECLARE_CONSTANT)

} // namespace sycl::detail::cuda

#endif
