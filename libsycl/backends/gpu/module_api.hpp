// The entry points that CUDA's driver API and HIP's module API have in common.
// Handles are opaque pointers, and device addresses are ordinary ones.

#ifndef LIBSYCL_BACKENDS_GPU_MODULE_API_HPP
#define LIBSYCL_BACKENDS_GPU_MODULE_API_HPP

#include <cstddef>

namespace sycl::detail::gpu {

using result = int;
using handle = void *;

// X(member, CUDA's symbol, parameters)
#define SCYTHE_MODULE_API(X)                                                   \
  X(synchronize_device, cuCtxSynchronize, ())                                  \
  X(allocate_device, cuMemAlloc_v2, (void **, std::size_t))                    \
  X(allocate_host, cuMemHostAlloc, (void **, std::size_t, unsigned))           \
  X(allocate_managed, cuMemAllocManaged, (void **, std::size_t, unsigned))     \
  X(free_device, cuMemFree_v2, (void *))                                       \
  X(free_host, cuMemFreeHost, (void *))                                        \
  X(copy, cuMemcpyAsync, (void *, const void *, std::size_t, handle))          \
  X(fill_8, cuMemsetD8Async, (void *, unsigned char, std::size_t, handle))     \
  X(fill_16, cuMemsetD16Async, (void *, unsigned short, std::size_t, handle))  \
  X(fill_32, cuMemsetD32Async, (void *, unsigned, std::size_t, handle))        \
  X(prefetch, cuMemPrefetchAsync, (const void *, std::size_t, int, handle))    \
  X(create_stream, cuStreamCreate, (handle *, unsigned))                       \
  X(destroy_stream, cuStreamDestroy_v2, (handle))                              \
  X(synchronize_stream, cuStreamSynchronize, (handle))                         \
  X(wait_for_event, cuStreamWaitEvent, (handle, handle, unsigned))             \
  X(create_event, cuEventCreate, (handle *, unsigned))                         \
  X(destroy_event, cuEventDestroy_v2, (handle))                                \
  X(record_event, cuEventRecord, (handle, handle))                             \
  X(query_event, cuEventQuery, (handle))                                       \
  X(synchronize_event, cuEventSynchronize, (handle))                           \
  X(elapsed_time, cuEventElapsedTime, (float *, handle, handle))               \
  X(load_module, cuModuleLoadDataEx,                                           \
    (handle *, const void *, unsigned, int *, void **))                        \
  X(unload_module, cuModuleUnload, (handle))                                   \
  X(get_function, cuModuleGetFunction, (handle *, handle, const char *))       \
  X(get_function_attribute, cuFuncGetAttribute, (int *, int, handle))          \
  X(occupancy, cuOccupancyMaxActiveBlocksPerMultiprocessor,                    \
    (int *, handle, int, std::size_t))                                         \
  X(launch, cuLaunchKernel,                                                    \
    (handle, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned,       \
     unsigned, handle, void **, void **))

// X(constant, CUDA's name, value)
#define SCYTHE_MODULE_CONSTANTS(X)                                             \
  X(success, CUDA_SUCCESS, 0)                                                  \
  X(out_of_memory, CUDA_ERROR_OUT_OF_MEMORY, 2)                                \
  X(shut_down, CUDA_ERROR_DEINITIALIZED, 4)                                    \
  X(not_ready, CUDA_ERROR_NOT_READY, 600)                                      \
  X(out_of_resources, CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES, 701)                 \
  X(host_portable, CU_MEMHOSTALLOC_PORTABLE, 1)                                \
  X(host_mapped, CU_MEMHOSTALLOC_DEVICEMAP, 2)                                 \
  X(attach_global, CU_MEM_ATTACH_GLOBAL, 1)                                    \
  X(stream_non_blocking, CU_STREAM_NON_BLOCKING, 1)                            \
  X(event_untimed, CU_EVENT_DISABLE_TIMING, 2)                                 \
  X(jit_error_log, CU_JIT_ERROR_LOG_BUFFER, 5)                                 \
  X(jit_error_log_size, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES, 6)                 \
  X(function_max_threads, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, 0)          \
  X(function_static_shared, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, 1)

#define SCYTHE_DECLARE_ENTRY(member, symbol, parameters)                       \
  result(*member) parameters = nullptr;
#define SCYTHE_DECLARE_CONSTANT(constant, vendor_name, value)                  \
  inline constexpr int constant = value;

struct module_api {
  SCYTHE_MODULE_API(SCYTHE_DECLARE_ENTRY)
};

SCYTHE_MODULE_CONSTANTS(SCYTHE_DECLARE_CONSTANT)

} // namespace sycl::detail::gpu

#endif
