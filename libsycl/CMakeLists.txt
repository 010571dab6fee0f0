find_package(Threads REQUIRED)

add_library(sycl SHARED
  backends/cpu/cpu_device.cpp
  backends/cpu/cpu_level.cpp
  backends/cpu/cpu_stream.cpp
  backends/cpu/thread_pool.cpp
  backends/cuda/cuda_device.cpp
  backends/gpu/gpu_device.cpp
  backends/gpu/gpu_program.cpp
  backends/gpu/gpu_stream.cpp
  backends/gpu/memory_pool.cpp
  backends/hip/hip_device.cpp
  backends/hip/hip_driver.cpp
  backends/hip/target_id.cpp
  backends/opencl/opencl_device.cpp
  backends/opencl/opencl_driver.cpp
  backends/opencl/opencl_exit.cpp
  backends/opencl/opencl_info.cpp
  backends/opencl/opencl_interop.cpp
  backends/opencl/opencl_memory.cpp
  backends/opencl/opencl_program.cpp
  backends/opencl/opencl_stream.cpp
  backends/opencl/opencl_user_code.cpp
  src/allow_list.cpp
  src/async_errors.cpp
  src/buffer.cpp
  src/buffer_impl.cpp
  src/buffer_properties.cpp
  src/buffer_requirements.cpp
  src/buffer_storage.cpp
  src/buffer_users.cpp
  src/byte_ranges.cpp
  src/command_group.cpp
  src/constant_values.cpp
  src/context.cpp
  src/decompress.cpp
  src/deferral.cpp
  src/device.cpp
  src/device_filter.cpp
  src/device_globals.cpp
  src/device_info.cpp
  src/device_module.cpp
  src/device_selector.cpp
  src/discovery.cpp
  src/driver_gate.cpp
  src/driver_guard.cpp
  src/event.cpp
  src/event_impl.cpp
  src/exception.cpp
  src/executor.cpp
  src/exit_rescue.cpp
  src/geometry.cpp
  src/get_kernel_bundle.cpp
  src/handler.cpp
  src/host_primitives.cpp
  src/host_work.cpp
  src/interop.cpp
  src/kernel.cpp
  src/kernel_bundle.cpp
  src/kernel_failures.cpp
  src/kernel_services.cpp
  src/module_registry.cpp
  src/options.cpp
  src/placeholders.cpp
  src/platform.cpp
  src/queue.cpp
  src/queue_command.cpp
  src/queue_impl.cpp
  src/queue_order.cpp
  src/regex.cpp
  src/settings.cpp
  src/specialization.cpp
  src/stream.cpp
  src/stream_printer.cpp
  src/stream_progress.cpp
  src/task_scope.cpp
  src/timeline.cpp
  src/trace.cpp
  src/trace_file.cpp
  src/trace_labels.cpp
  src/transfer.cpp
  src/usm.cpp
  src/workers.cpp)
target_include_directories(sycl PUBLIC include "${PROJECT_BINARY_DIR}/include"
                                PRIVATE .)
target_compile_definitions(sycl PRIVATE SCYTHE_VERSION="${PROJECT_VERSION}")
target_link_libraries(sycl PRIVATE ScytheFormat Threads::Threads
                                   ${CMAKE_DL_LIBS})
precompile(sycl ${standard_headers})

set(exports "${CMAKE_CURRENT_SOURCE_DIR}/src/exports.map")
target_link_options(sycl PRIVATE "LINKER:--version-script=${exports}")

if(WIN32)
  target_sources(sycl PRIVATE src/mingw_math.cpp src/os_windows.cpp)
  # The same sources give the same bytes.
  target_link_options(sycl PRIVATE "LINKER:--no-insert-timestamp")
else()
  target_sources(sycl PRIVATE src/os_linux.cpp src/os_linux_libraries.cpp
                              src/os_linux_lifetime.cpp)
  # nodelete: the library's threads outlive a plug-in that brought it in.
  target_link_options(sycl PRIVATE "LINKER:-z,defs" "LINKER:-z,nodelete")
endif()

# The ABI's version, not the project's. DPC++'s libsycl.so.N are far above it.
set_target_properties(sycl PROPERTIES
  SOVERSION 1
  CXX_VISIBILITY_PRESET hidden
  VISIBILITY_INLINES_HIDDEN ON
  LINK_DEPENDS "${exports}")

add_executable(sycl-ls
  tools/device_list.cpp
  tools/explain.cpp
  tools/open_drivers.cpp
  tools/program_file.cpp
  tools/sycl-ls.cpp)
target_include_directories(sycl-ls PRIVATE .)
target_link_libraries(sycl-ls PRIVATE sycl ScytheFormat)
