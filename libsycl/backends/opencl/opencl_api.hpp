// The part of OpenCL 2.1 and of Intel's USM extension that libsycl uses.

#ifndef LIBSYCL_BACKENDS_OPENCL_OPENCL_API_HPP
#define LIBSYCL_BACKENDS_OPENCL_OPENCL_API_HPP

#include <cstddef>
#include <cstdint>

namespace sycl::detail::opencl {

using result = std::int32_t;
using handle = void *;
using uint = std::uint32_t;
using bitfield = std::uint64_t;
using std::size_t;

// X(member, symbol, return type, parameters)
#define SCYTHE_OPENCL_API(X)                                                   \
  X(get_platforms, clGetPlatformIDs, result, (uint, handle *, uint *))         \
  X(platform_info, clGetPlatformInfo, result,                                  \
    (handle, uint, size_t, void *, size_t *))                                  \
  X(get_extension, clGetExtensionFunctionAddressForPlatform, void *,           \
    (handle, const char *))                                                    \
  X(get_devices, clGetDeviceIDs, result,                                       \
    (handle, bitfield, uint, handle *, uint *))                                \
  X(device_info, clGetDeviceInfo, result,                                      \
    (handle, uint, size_t, void *, size_t *))                                  \
  X(create_context, clCreateContext, handle,                                   \
    (const std::intptr_t *, uint, const handle *, void *, void *, result *))   \
  X(create_queue, clCreateCommandQueueWithProperties, handle,                  \
    (handle, handle, const bitfield *, result *))                              \
  X(release_queue, clReleaseCommandQueue, result, (handle))                    \
  X(flush, clFlush, result, (handle))                                          \
  X(finish, clFinish, result, (handle))                                        \
  X(create_program, clCreateProgramWithIL, handle,                             \
    (handle, const void *, size_t, result *))                                  \
  X(build_program, clBuildProgram, result,                                     \
    (handle, uint, const handle *, const char *, void *, void *))              \
  X(compile_program, clCompileProgram, result,                                 \
    (handle, uint, const handle *, const char *, uint, const handle *,         \
     const char **, void *, void *))                                           \
  X(link_program, clLinkProgram, handle,                                       \
    (handle, uint, const handle *, const char *, uint, const handle *, void *, \
     void *, result *))                                                        \
  X(build_info, clGetProgramBuildInfo, result,                                 \
    (handle, handle, uint, size_t, void *, size_t *))                          \
  X(release_program, clReleaseProgram, result, (handle))                       \
  X(create_kernel, clCreateKernel, handle, (handle, const char *, result *))   \
  X(kernel_info, clGetKernelWorkGroupInfo, result,                             \
    (handle, handle, uint, size_t, void *, size_t *))                          \
  X(set_execution_info, clSetKernelExecInfo, result,                           \
    (handle, uint, size_t, const void *))                                      \
  X(set_argument, clSetKernelArg, result,                                      \
    (handle, uint, size_t, const void *))                                      \
  X(release_kernel, clReleaseKernel, result, (handle))                         \
  X(enqueue_kernel, clEnqueueNDRangeKernel, result,                            \
    (handle, handle, uint, const size_t *, const size_t *, const size_t *,     \
     uint, const handle *, handle *))                                          \
  X(enqueue_marker, clEnqueueMarkerWithWaitList, result,                       \
    (handle, uint, const handle *, handle *))                                  \
  X(enqueue_barrier, clEnqueueBarrierWithWaitList, result,                     \
    (handle, uint, const handle *, handle *))                                  \
  X(wait_for_events, clWaitForEvents, result, (uint, const handle *))          \
  X(event_info, clGetEventInfo, result,                                        \
    (handle, uint, size_t, void *, size_t *))                                  \
  X(profiling_info, clGetEventProfilingInfo, result,                           \
    (handle, uint, size_t, void *, size_t *))                                  \
  X(release_event, clReleaseEvent, result, (handle))                           \
  X(retain_context, clRetainContext, result, (handle))                         \
  X(retain_queue, clRetainCommandQueue, result, (handle))                      \
  X(retain_event, clRetainEvent, result, (handle))                             \
  X(retain_kernel, clRetainKernel, result, (handle))                           \
  X(retain_program, clRetainProgram, result, (handle))                         \
  X(retain_memory, clRetainMemObject, result, (handle))                        \
  X(release_memory, clReleaseMemObject, result, (handle))                      \
  X(context_info, clGetContextInfo, result,                                    \
    (handle, uint, size_t, void *, size_t *))                                  \
  X(queue_info, clGetCommandQueueInfo, result,                                 \
    (handle, uint, size_t, void *, size_t *))                                  \
  X(memory_info, clGetMemObjectInfo, result,                                   \
    (handle, uint, size_t, void *, size_t *))                                  \
  X(program_info, clGetProgramInfo, result,                                    \
    (handle, uint, size_t, void *, size_t *))                                  \
  X(kernel_object_info, clGetKernelInfo, result,                               \
    (handle, uint, size_t, void *, size_t *))                                  \
  X(create_buffer, clCreateBuffer, handle,                                     \
    (handle, bitfield, size_t, void *, result *))                              \
  X(map_buffer, clEnqueueMapBuffer, void *,                                    \
    (handle, handle, uint, bitfield, size_t, size_t, uint, const handle *,     \
     handle *, result *))                                                      \
  X(unmap, clEnqueueUnmapMemObject, result,                                    \
    (handle, handle, void *, uint, const handle *, handle *))

#define SCYTHE_OPENCL_USM_API(X)                                               \
  X(allocate_host, clHostMemAllocINTEL, void *,                                \
    (handle, const bitfield *, size_t, uint, result *))                        \
  X(allocate_device, clDeviceMemAllocINTEL, void *,                            \
    (handle, handle, const bitfield *, size_t, uint, result *))                \
  X(allocate_shared, clSharedMemAllocINTEL, void *,                            \
    (handle, handle, const bitfield *, size_t, uint, result *))                \
  X(deallocate, clMemBlockingFreeINTEL, result, (handle, void *))              \
  X(set_pointer_argument, clSetKernelArgMemPointerINTEL, result,               \
    (handle, uint, const void *))                                              \
  X(enqueue_copy, clEnqueueMemcpyINTEL, result,                                \
    (handle, uint, void *, const void *, size_t, uint, const handle *,         \
     handle *))                                                                \
  X(enqueue_fill, clEnqueueMemFillINTEL, result,                               \
    (handle, void *, const void *, size_t, size_t, uint, const handle *,       \
     handle *))

// X(constant, OpenCL's name, value)
#define SCYTHE_OPENCL_ERRORS(X)                                                \
  X(device_not_found, CL_DEVICE_NOT_FOUND, -1)                                 \
  X(device_not_available, CL_DEVICE_NOT_AVAILABLE, -2)                         \
  X(compiler_not_available, CL_COMPILER_NOT_AVAILABLE, -3)                     \
  X(allocation_failure, CL_MEM_OBJECT_ALLOCATION_FAILURE, -4)                  \
  X(out_of_resources, CL_OUT_OF_RESOURCES, -5)                                 \
  X(out_of_host_memory, CL_OUT_OF_HOST_MEMORY, -6)                             \
  X(no_profiling_info, CL_PROFILING_INFO_NOT_AVAILABLE, -7)                    \
  X(copy_overlap, CL_MEM_COPY_OVERLAP, -8)                                     \
  X(build_failure, CL_BUILD_PROGRAM_FAILURE, -11)                              \
  X(failed_command, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, -14)         \
  X(compile_failure, CL_COMPILE_PROGRAM_FAILURE, -15)                          \
  X(link_failure, CL_LINK_PROGRAM_FAILURE, -17)                                \
  X(invalid_value, CL_INVALID_VALUE, -30)                                      \
  X(invalid_context, CL_INVALID_CONTEXT, -34)                                  \
  X(invalid_queue, CL_INVALID_COMMAND_QUEUE, -36)                              \
  X(invalid_memory, CL_INVALID_MEM_OBJECT, -38)                                \
  X(invalid_build_options, CL_INVALID_BUILD_OPTIONS, -43)                      \
  X(invalid_kernel_name, CL_INVALID_KERNEL_NAME, -46)                          \
  X(invalid_argument, CL_INVALID_ARG_VALUE, -50)                               \
  X(invalid_argument_size, CL_INVALID_ARG_SIZE, -51)                           \
  X(missing_arguments, CL_INVALID_KERNEL_ARGS, -52)                            \
  X(invalid_group_size, CL_INVALID_WORK_GROUP_SIZE, -54)                       \
  X(invalid_group_shape, CL_INVALID_WORK_ITEM_SIZE, -55)                       \
  X(invalid_operation, CL_INVALID_OPERATION, -59)                              \
  X(invalid_buffer_size, CL_INVALID_BUFFER_SIZE, -61)                          \
  X(no_platform, CL_PLATFORM_NOT_FOUND_KHR, -1001)

#define SCYTHE_OPENCL_CONSTANTS(X)                                             \
  X(success, CL_SUCCESS, 0)                                                    \
  X(complete, CL_COMPLETE, 0)                                                  \
  X(queued, CL_QUEUED, 3)                                                      \
  X(platform_version, CL_PLATFORM_VERSION, 0x0901)                             \
  X(platform_name, CL_PLATFORM_NAME, 0x0902)                                   \
  X(platform_vendor, CL_PLATFORM_VENDOR, 0x0903)                               \
  X(type_cpu, CL_DEVICE_TYPE_CPU, 2)                                           \
  X(type_gpu, CL_DEVICE_TYPE_GPU, 4)                                           \
  X(type_accelerator, CL_DEVICE_TYPE_ACCELERATOR, 8)                           \
  X(device_type, CL_DEVICE_TYPE, 0x1000)                                       \
  X(vendor_id, CL_DEVICE_VENDOR_ID, 0x1001)                                    \
  X(compute_units, CL_DEVICE_MAX_COMPUTE_UNITS, 0x1002)                        \
  X(max_group_size, CL_DEVICE_MAX_WORK_GROUP_SIZE, 0x1004)                     \
  X(max_item_sizes, CL_DEVICE_MAX_WORK_ITEM_SIZES, 0x1005)                     \
  X(clock_mhz, CL_DEVICE_MAX_CLOCK_FREQUENCY, 0x100C)                          \
  X(address_bits, CL_DEVICE_ADDRESS_BITS, 0x100D)                              \
  X(max_allocation, CL_DEVICE_MAX_MEM_ALLOC_SIZE, 0x1010)                      \
  X(cache_line_size, CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE, 0x101D)              \
  X(cache_size, CL_DEVICE_GLOBAL_MEM_CACHE_SIZE, 0x101E)                       \
  X(memory_size, CL_DEVICE_GLOBAL_MEM_SIZE, 0x101F)                            \
  X(local_memory_type, CL_DEVICE_LOCAL_MEM_TYPE, 0x1022)                       \
  X(dedicated_local_memory, CL_LOCAL, 1)                                       \
  X(local_memory_size, CL_DEVICE_LOCAL_MEM_SIZE, 0x1023)                       \
  X(error_correction, CL_DEVICE_ERROR_CORRECTION_SUPPORT, 0x1024)              \
  X(is_available, CL_DEVICE_AVAILABLE, 0x1027)                                 \
  X(has_compiler, CL_DEVICE_COMPILER_AVAILABLE, 0x1028)                        \
  X(device_name, CL_DEVICE_NAME, 0x102B)                                       \
  X(device_vendor, CL_DEVICE_VENDOR, 0x102C)                                   \
  X(driver_version, CL_DRIVER_VERSION, 0x102D)                                 \
  X(device_version, CL_DEVICE_VERSION, 0x102F)                                 \
  X(device_extensions, CL_DEVICE_EXTENSIONS, 0x1030)                           \
  X(vector_width, CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR, 0x1036)                  \
  X(single_config, CL_DEVICE_SINGLE_FP_CONFIG, 0x101B)                         \
  X(double_config, CL_DEVICE_DOUBLE_FP_CONFIG, 0x1032)                         \
  X(half_config, CL_DEVICE_HALF_FP_CONFIG, 0x1033)                             \
  X(timer_resolution, CL_DEVICE_PROFILING_TIMER_RESOLUTION, 0x1025)            \
  X(device_profile, CL_DEVICE_PROFILE, 0x102E)                                 \
  X(unified_memory, CL_DEVICE_HOST_UNIFIED_MEMORY, 0x1035)                     \
  X(user_sync, CL_DEVICE_PREFERRED_INTEROP_USER_SYNC, 0x1048)                  \
  X(printf_buffer_size, CL_DEVICE_PRINTF_BUFFER_SIZE, 0x1049)                  \
  X(atomic_capabilities, CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES, 0x1063)         \
  X(fence_capabilities, CL_DEVICE_ATOMIC_FENCE_CAPABILITIES, 0x1064)           \
  X(device_uuid, CL_DEVICE_UUID_KHR, 0x106A)                                   \
  X(pci_bus_info, CL_DEVICE_PCI_BUS_INFO_KHR, 0x410F)                          \
  X(intel_device_id, CL_DEVICE_ID_INTEL, 0x4251)                               \
  X(slices, CL_DEVICE_NUM_SLICES_INTEL, 0x4252)                                \
  X(sub_slices, CL_DEVICE_NUM_SUB_SLICES_PER_SLICE_INTEL, 0x4253)              \
  X(units_per_sub_slice, CL_DEVICE_NUM_EUS_PER_SUB_SLICE_INTEL, 0x4254)        \
  X(threads_per_unit, CL_DEVICE_NUM_THREADS_PER_EU_INTEL, 0x4255)              \
  X(fp_denorm, CL_FP_DENORM, 1)                                                \
  X(fp_inf_nan, CL_FP_INF_NAN, 2)                                              \
  X(fp_round_to_nearest, CL_FP_ROUND_TO_NEAREST, 4)                            \
  X(fp_round_to_zero, CL_FP_ROUND_TO_ZERO, 8)                                  \
  X(fp_round_to_inf, CL_FP_ROUND_TO_INF, 16)                                   \
  X(fp_fma, CL_FP_FMA, 32)                                                     \
  X(fp_soft_float, CL_FP_SOFT_FLOAT, 64)                                       \
  X(fp_exact_divide, CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT, 128)                 \
  X(order_acq_rel, CL_DEVICE_ATOMIC_ORDER_ACQ_REL, 2)                          \
  X(order_seq_cst, CL_DEVICE_ATOMIC_ORDER_SEQ_CST, 4)                          \
  X(scope_device, CL_DEVICE_ATOMIC_SCOPE_DEVICE, 32)                           \
  X(scope_all_devices, CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES, 64)                 \
  X(il_version, CL_DEVICE_IL_VERSION, 0x105B)                                  \
  X(context_platform, CL_CONTEXT_PLATFORM, 0x1084)                             \
  X(queue_properties, CL_QUEUE_PROPERTIES, 0x1093)                             \
  X(queue_profiling, CL_QUEUE_PROFILING_ENABLE, 2)                             \
  X(queue_out_of_order, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, 1)             \
  X(queue_context, CL_QUEUE_CONTEXT, 0x1090)                                   \
  X(queue_device, CL_QUEUE_DEVICE, 0x1091)                                     \
  X(context_devices, CL_CONTEXT_DEVICES, 0x1081)                               \
  X(platform_extensions, CL_PLATFORM_EXTENSIONS, 0x0904)                       \
  X(event_queue, CL_EVENT_COMMAND_QUEUE, 0x11D0)                               \
  X(event_context, CL_EVENT_CONTEXT, 0x11D4)                                   \
  X(memory_object_size, CL_MEM_SIZE, 0x1102)                                   \
  X(memory_context, CL_MEM_CONTEXT, 0x1106)                                    \
  X(kernel_program, CL_KERNEL_PROGRAM, 0x1194)                                 \
  X(kernel_name, CL_KERNEL_FUNCTION_NAME, 0x1190)                              \
  X(kernel_argument_count, CL_KERNEL_NUM_ARGS, 0x1191)                         \
  X(kernel_attributes, CL_KERNEL_ATTRIBUTES, 0x1195)                           \
  X(kernel_required_size, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, 0x11B1)           \
  X(kernel_group_multiple, CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE,       \
    0x11B3)                                                                    \
  X(kernel_private_size, CL_KERNEL_PRIVATE_MEM_SIZE, 0x11B4)                   \
  X(program_context, CL_PROGRAM_CONTEXT, 0x1161)                               \
  X(program_devices, CL_PROGRAM_DEVICES, 0x1163)                               \
  X(binary_type, CL_PROGRAM_BINARY_TYPE, 0x1184)                               \
  X(binary_object, CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT, 1)                  \
  X(binary_library, CL_PROGRAM_BINARY_TYPE_LIBRARY, 2)                         \
  X(binary_executable, CL_PROGRAM_BINARY_TYPE_EXECUTABLE, 4)                   \
  X(read_write, CL_MEM_READ_WRITE, 1)                                          \
  X(map_to_read, CL_MAP_READ, 1)                                               \
  X(map_to_overwrite, CL_MAP_WRITE_INVALIDATE_REGION, 4)                       \
  X(device_references, CL_DEVICE_REFERENCE_COUNT, 0x1047)                      \
  X(context_references, CL_CONTEXT_REFERENCE_COUNT, 0x1080)                    \
  X(queue_references, CL_QUEUE_REFERENCE_COUNT, 0x1092)                        \
  X(memory_references, CL_MEM_REFERENCE_COUNT, 0x1105)                         \
  X(program_references, CL_PROGRAM_REFERENCE_COUNT, 0x1160)                    \
  X(kernel_object_references, CL_KERNEL_REFERENCE_COUNT, 0x1192)               \
  X(event_references, CL_EVENT_REFERENCE_COUNT, 0x11D2)                        \
  X(build_log, CL_PROGRAM_BUILD_LOG, 0x1183)                                   \
  X(kernel_group_size, CL_KERNEL_WORK_GROUP_SIZE, 0x11B0)                      \
  X(kernel_local_size, CL_KERNEL_LOCAL_MEM_SIZE, 0x11B2)                       \
  X(execution_status, CL_EVENT_COMMAND_EXECUTION_STATUS, 0x11D3)               \
  X(command_end, CL_PROFILING_COMMAND_END, 0x1283)                             \
  X(sub_group_sizes, CL_DEVICE_SUB_GROUP_SIZES_INTEL, 0x4108)                  \
  X(ip_version, CL_DEVICE_IP_VERSION_INTEL, 0x4250)                            \
  X(host_usm, CL_DEVICE_HOST_MEM_CAPABILITIES_INTEL, 0x4190)                   \
  X(device_usm, CL_DEVICE_DEVICE_MEM_CAPABILITIES_INTEL, 0x4191)               \
  X(shared_usm, CL_DEVICE_SINGLE_DEVICE_SHARED_MEM_CAPABILITIES_INTEL, 0x4192) \
  X(system_usm, CL_DEVICE_SHARED_SYSTEM_MEM_CAPABILITIES_INTEL, 0x4194)        \
  X(usm_access, CL_UNIFIED_SHARED_MEMORY_ACCESS_INTEL, 1)                      \
  X(usm_concurrent_atomics,                                                    \
    CL_UNIFIED_SHARED_MEMORY_CONCURRENT_ATOMIC_ACCESS_INTEL, 8)                \
  X(indirect_host, CL_KERNEL_EXEC_INFO_INDIRECT_HOST_ACCESS_INTEL, 0x4200)     \
  X(indirect_device, CL_KERNEL_EXEC_INFO_INDIRECT_DEVICE_ACCESS_INTEL, 0x4201) \
  X(indirect_shared, CL_KERNEL_EXEC_INFO_INDIRECT_SHARED_ACCESS_INTEL, 0x4202)

#define SCYTHE_ENTRY(member, symbol, type, parameters)                         \
  type(*member) parameters = nullptr;
struct core_api {
  SCYTHE_OPENCL_API(SCYTHE_ENTRY)
};
struct usm_api {
  SCYTHE_OPENCL_USM_API(SCYTHE_ENTRY)
};
#undef SCYTHE_ENTRY

namespace cl {
#define SCYTHE_CONSTANT(constant, name, value)                                 \
  inline constexpr int constant = value;
SCYTHE_OPENCL_ERRORS(SCYTHE_CONSTANT)
SCYTHE_OPENCL_CONSTANTS(SCYTHE_CONSTANT)
#undef SCYTHE_CONSTANT
} // namespace cl

} // namespace sycl::detail::opencl

#endif
