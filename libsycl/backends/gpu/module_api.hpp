// The entry points that CUDA's driver API and HIP's module API have in common.
// Handles are opaque pointers, and device addresses are ordinary ones.

#ifndef LIBSYCL_BACKENDS_GPU_MODULE_API_HPP
#define LIBSYCL_BACKENDS_GPU_MODULE_API_HPP

#include <cstddef>
#include <cstdint>

namespace sycl::detail::gpu {

using result = int;
using handle = void *;

// X(member, CUDA's symbol, HIP's symbol, parameters)
#define SCYTHE_MODULE_API(X)                                                   \
  X(device_count, cuDeviceGetCount, hipGetDeviceCount, (int *))                \
  X(device_name, cuDeviceGetName, hipDeviceGetName, (char *, int, int))        \
  X(device_attribute, cuDeviceGetAttribute, hipDeviceGetAttribute,             \
    (int *, int, int))                                                         \
  X(device_memory_size, cuDeviceTotalMem_v2, hipDeviceTotalMem,                \
    (std::size_t *, int))                                                      \
  X(pci_address, cuDeviceGetPCIBusId, hipDeviceGetPCIBusId,                    \
    (char *, int, int))                                                        \
  X(memory_use, cuMemGetInfo_v2, hipMemGetInfo,                                \
    (std::size_t *, std::size_t *))                                            \
  X(can_access_peer, cuDeviceCanAccessPeer, hipDeviceCanAccessPeer,            \
    (int *, int, int))                                                         \
  X(peer_attribute, cuDeviceGetP2PAttribute, hipDeviceGetP2PAttribute,         \
    (int *, int, int, int))                                                    \
  X(synchronize_device, cuCtxSynchronize, hipDeviceSynchronize, ())            \
  X(allocate_device, cuMemAlloc_v2, hipMalloc, (void **, std::size_t))         \
  X(allocate_host, cuMemHostAlloc, hipHostMalloc,                              \
    (void **, std::size_t, unsigned))                                          \
  X(allocate_managed, cuMemAllocManaged, hipMallocManaged,                     \
    (void **, std::size_t, unsigned))                                          \
  X(free_device, cuMemFree_v2, hipFree, (void *))                              \
  X(free_host, cuMemFreeHost, hipHostFree, (void *))                           \
  X(fill_8, cuMemsetD8Async, hipMemsetD8Async,                                 \
    (void *, unsigned char, std::size_t, handle))                              \
  X(fill_16, cuMemsetD16Async, hipMemsetD16Async,                              \
    (void *, unsigned short, std::size_t, handle))                             \
  X(fill_32, cuMemsetD32Async, hipMemsetD32Async,                              \
    (void *, unsigned, std::size_t, handle))                                   \
  X(prefetch, cuMemPrefetchAsync, hipMemPrefetchAsync,                         \
    (const void *, std::size_t, int, handle))                                  \
  X(create_stream, cuStreamCreate, hipStreamCreateWithFlags,                   \
    (handle *, unsigned))                                                      \
  X(create_stream_with_priority, cuStreamCreateWithPriority,                   \
    hipStreamCreateWithPriority, (handle *, unsigned, int))                    \
  X(destroy_stream, cuStreamDestroy_v2, hipStreamDestroy, (handle))            \
  X(synchronize_stream, cuStreamSynchronize, hipStreamSynchronize, (handle))   \
  X(wait_for_event, cuStreamWaitEvent, hipStreamWaitEvent,                     \
    (handle, handle, unsigned))                                                \
  X(create_event, cuEventCreate, hipEventCreateWithFlags,                      \
    (handle *, unsigned))                                                      \
  X(destroy_event, cuEventDestroy_v2, hipEventDestroy, (handle))               \
  X(record_event, cuEventRecord, hipEventRecord, (handle, handle))             \
  X(query_event, cuEventQuery, hipEventQuery, (handle))                        \
  X(synchronize_event, cuEventSynchronize, hipEventSynchronize, (handle))      \
  X(elapsed_time, cuEventElapsedTime, hipEventElapsedTime,                     \
    (float *, handle, handle))                                                 \
  X(load_module, cuModuleLoadDataEx, hipModuleLoadDataEx,                      \
    (handle *, const void *, unsigned, int *, void **))                        \
  X(unload_module, cuModuleUnload, hipModuleUnload, (handle))                  \
  X(get_function, cuModuleGetFunction, hipModuleGetFunction,                   \
    (handle *, handle, const char *))                                          \
  X(get_function_attribute, cuFuncGetAttribute, hipFuncGetAttribute,           \
    (int *, int, handle))                                                      \
  X(occupancy, cuOccupancyMaxActiveBlocksPerMultiprocessor,                    \
    hipModuleOccupancyMaxActiveBlocksPerMultiprocessor,                        \
    (int *, handle, int, std::size_t))                                         \
  X(launch, cuLaunchKernel, hipModuleLaunchKernel,                             \
    (handle, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned,       \
     unsigned, handle, void **, void **))

// Drivers before CUDA 11.4 and ROCm 5.2 lack these, which then stay null.
#define SCYTHE_OPTIONAL_MODULE_API(X)                                          \
  X(device_uuid, cuDeviceGetUuid_v2, hipDeviceGetUuid, (void *, int))

// X(constant, CUDA's name, HIP's name, value)
#define SCYTHE_MODULE_CONSTANTS(X)                                             \
  X(success, CUDA_SUCCESS, hipSuccess, 0)                                      \
  X(invalid_value, CUDA_ERROR_INVALID_VALUE, hipErrorInvalidValue, 1)          \
  X(out_of_memory, CUDA_ERROR_OUT_OF_MEMORY, hipErrorOutOfMemory, 2)           \
  X(shut_down, CUDA_ERROR_DEINITIALIZED, hipErrorDeinitialized, 4)             \
  X(not_ready, CUDA_ERROR_NOT_READY, hipErrorNotReady, 600)                    \
  X(first_device_fault, CUDA_ERROR_ILLEGAL_ADDRESS, hipErrorIllegalAddress,    \
    700)                                                                       \
  X(out_of_resources, CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES,                      \
    hipErrorLaunchOutOfResources, 701)                                         \
  X(peer_enabled, CUDA_ERROR_PEER_ACCESS_ALREADY_ENABLED,                      \
    hipErrorPeerAccessAlreadyEnabled, 704)                                     \
  X(peer_not_enabled, CUDA_ERROR_PEER_ACCESS_NOT_ENABLED,                      \
    hipErrorPeerAccessNotEnabled, 705)                                         \
  X(host_portable, CU_MEMHOSTALLOC_PORTABLE, hipHostMallocPortable, 1)         \
  X(host_mapped, CU_MEMHOSTALLOC_DEVICEMAP, hipHostMallocMapped, 2)            \
  X(attach_global, CU_MEM_ATTACH_GLOBAL, hipMemAttachGlobal, 1)                \
  X(stream_non_blocking, CU_STREAM_NON_BLOCKING, hipStreamNonBlocking, 1)      \
  X(event_untimed, CU_EVENT_DISABLE_TIMING, hipEventDisableTiming, 2)          \
  X(jit_error_log, CU_JIT_ERROR_LOG_BUFFER, hipJitOptionErrorLogBuffer, 5)     \
  X(jit_error_log_size, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES,                    \
    hipJitOptionErrorLogBufferSizeBytes, 6)                                    \
  X(function_max_threads, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK,             \
    HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, 0)                               \
  X(function_static_shared, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES,               \
    HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, 1)

// X(member, CUDA's name, CUDA's value, HIP's name, HIP's value)
#define SCYTHE_DEVICE_ATTRIBUTES(X)                                            \
  X(max_threads, CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK, 1,                 \
    hipDeviceAttributeMaxThreadsPerBlock, 56)                                  \
  X(max_block_x, CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X, 2,                       \
    hipDeviceAttributeMaxBlockDimX, 26)                                        \
  X(max_block_y, CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Y, 3,                       \
    hipDeviceAttributeMaxBlockDimY, 27)                                        \
  X(max_block_z, CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z, 4,                       \
    hipDeviceAttributeMaxBlockDimZ, 28)                                        \
  X(max_grid_x, CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X, 5,                         \
    hipDeviceAttributeMaxGridDimX, 29)                                         \
  X(max_grid_y, CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y, 6,                         \
    hipDeviceAttributeMaxGridDimY, 30)                                         \
  X(max_grid_z, CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z, 7,                         \
    hipDeviceAttributeMaxGridDimZ, 31)                                         \
  X(max_shared, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK, 8,            \
    hipDeviceAttributeMaxSharedMemoryPerBlock, 74)                             \
  X(clock_khz, CU_DEVICE_ATTRIBUTE_CLOCK_RATE, 13,                             \
    hipDeviceAttributeClockRate, 5)                                            \
  X(multiprocessors, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, 16,             \
    hipDeviceAttributeMultiprocessorCount, 63)                                 \
  X(integrated, CU_DEVICE_ATTRIBUTE_INTEGRATED, 18,                            \
    hipDeviceAttributeIntegrated, 16)                                          \
  X(memory_clock_khz, CU_DEVICE_ATTRIBUTE_MEMORY_CLOCK_RATE, 36,               \
    hipDeviceAttributeMemoryClockRate, 60)                                     \
  X(memory_bus_bits, CU_DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH, 37,          \
    hipDeviceAttributeMemoryBusWidth, 59)                                      \
  X(ecc_enabled, CU_DEVICE_ATTRIBUTE_ECC_ENABLED, 32,                          \
    hipDeviceAttributeEccEnabled, 0)                                           \
  X(l2_size, CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE, 38,                            \
    hipDeviceAttributeL2CacheSize, 19)                                         \
  X(managed_memory, CU_DEVICE_ATTRIBUTE_MANAGED_MEMORY, 83,                    \
    hipDeviceAttributeManagedMemory, 24)                                       \
  X(host_atomics, CU_DEVICE_ATTRIBUTE_HOST_NATIVE_ATOMIC_SUPPORTED, 86,        \
    hipDeviceAttributeHostNativeAtomicSupported, 15)                           \
  X(peer_atomics, CU_DEVICE_P2P_ATTRIBUTE_NATIVE_ATOMIC_SUPPORTED, 3,          \
    hipDevP2PAttrNativeAtomicSupported, 2)                                     \
  X(pageable_access, CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS, 88,           \
    hipDeviceAttributePageableMemoryAccess, 65)                                \
  X(concurrent_managed, CU_DEVICE_ATTRIBUTE_CONCURRENT_MANAGED_ACCESS, 89,     \
    hipDeviceAttributeConcurrentManagedAccess, 9)

/// CU_STREAM_PER_THREAD and hipStreamPerThread.
inline constexpr std::uintptr_t per_thread_stream = 2;

// For the tables of one vendor, which have one column of names.
#define SCYTHE_DECLARE_ENTRY(member, symbol, parameters)                       \
  result(*member) parameters = nullptr;
#define SCYTHE_DECLARE_CONSTANT(constant, vendor_name, value)                  \
  inline constexpr int constant = value;

#define SCYTHE_DECLARE_COMMON_ENTRY(member, cuda, hip, parameters)             \
  SCYTHE_DECLARE_ENTRY(member, cuda, parameters)
#define SCYTHE_DECLARE_COMMON_CONSTANT(constant, cuda, hip, value)             \
  SCYTHE_DECLARE_CONSTANT(constant, cuda, value)
#define SCYTHE_DECLARE_ATTRIBUTE(member, ...) int member = 0;

/// A vendor fills it in from its columns of the tables.
struct module_api {
  SCYTHE_MODULE_API(SCYTHE_DECLARE_COMMON_ENTRY)
  SCYTHE_OPTIONAL_MODULE_API(SCYTHE_DECLARE_COMMON_ENTRY)
  SCYTHE_DEVICE_ATTRIBUTES(SCYTHE_DECLARE_ATTRIBUTE)
};

SCYTHE_MODULE_CONSTANTS(SCYTHE_DECLARE_COMMON_CONSTANT)

} // namespace sycl::detail::gpu

#endif
