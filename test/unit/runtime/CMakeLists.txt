# A stand-in for a GPU driver. It stays out of lib/, where programs would find
# it.
function(add_fake_driver name file version folder)
  add_library(${name} SHARED ${name}.cpp ${ARGN})
  set_target_properties(${name} PROPERTIES
    OUTPUT_NAME ${file}
    SOVERSION ${version}
    LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/${folder}")
  target_link_libraries(${name} PUBLIC ScytheFormat)
endfunction()

add_fake_driver(fake_cuda cuda 1 fake fake_driver.cpp)
# The version that libsycl tries first, so that no real one comes before it.
add_fake_driver(fake_hip amdhip64 7 fake-hip
                fake_driver.cpp fake_hip_checks.cpp fake_hip_code_object.cpp)
target_compile_definitions(fake_hip PRIVATE FAKE_HIP)
target_link_libraries(fake_hip PRIVATE Stock::LLVM)

add_fake_driver(fake_opencl OpenCL 1 fake-opencl)
target_include_directories(fake_opencl PRIVATE "${PROJECT_SOURCE_DIR}/libsycl")

add_executable(fail_each_call fail_each_call.cpp)
target_include_directories(fail_each_call
                           PRIVATE "${PROJECT_SOURCE_DIR}/libsycl")
target_link_libraries(fail_each_call PRIVATE ScytheFormat ${CMAKE_DL_LIBS})

function(add_program_on_driver name driver)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE sycl ${driver})
  # libsycl's dlopen finds the stand-in already loaded. Unlike a RUNPATH, an
  # RPATH wins over an LD_LIBRARY_PATH that holds the real driver.
  target_link_options(${name} PRIVATE "LINKER:--disable-new-dtags")
endfunction()

add_program_on_driver(hip_launch_all fake_hip hip_launch_all.cpp)
target_link_libraries(hip_launch_all PRIVATE ScytheLLVM)
# On the file, it comes after LLVM's -fno-exceptions.
set_property(SOURCE hip_launch_all.cpp PROPERTY COMPILE_OPTIONS -fexceptions)

function(add_runtime_tests name driver)
  add_program_on_driver(${name} ${driver} fixture.cpp ${ARGN})
  target_link_libraries(${name} PRIVATE GTest::gmock GTest::gtest_main)
  precompile(${name} ${standard_headers} ${gtest_headers})
  gtest_discover_tests(${name})
endfunction()

add_runtime_tests(runtime_tests fake_cuda
  abi_test.cpp
  buffer_test.cpp
  cpu_backend_test.cpp
  cuda_interop_test.cpp
  fork_test.cpp
  geometry_test.cpp
  host_work_test.cpp
  image_test.cpp
  number_format_test.cpp
  pool_test.cpp
  queue_test.cpp
  regex_test.cpp
  selection_test.cpp
  tuned_entry_test.cpp
  usm_test.cpp
  # libsycl does not export them.
  "${PROJECT_SOURCE_DIR}/libsycl/src/os_linux_lifetime.cpp"
  "${PROJECT_SOURCE_DIR}/libsycl/src/regex.cpp")
target_include_directories(runtime_tests PRIVATE "${PROJECT_SOURCE_DIR}/libsycl")
add_runtime_tests(hip_tests fake_hip
  hip_command_test.cpp
  hip_device_test.cpp
  hip_image_test.cpp
  hip_interop_test.cpp)

# Stands for a test that lacks a file of the machine's.
function(list_as_skipped name missing)
  add_test(NAME ${name}
           COMMAND "${CMAKE_COMMAND}" -E echo "skipped: ${missing} is missing")
  set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "skipped: ")
endfunction()

function(add_skipped_test name missing)
  if(SCYTHE_REQUIRE_ALL)
    message(FATAL_ERROR "SCYTHE_REQUIRE_ALL is on, and ${missing} is missing")
  endif()
  list_as_skipped(${name} "${missing}")
endfunction()

# Holds libsycl's own declarations against a vendor's header.
function(add_declarations_test name source header include_dir)
  if(NOT include_dir)
    add_skipped_test(${name} ${header})
    return()
  endif()
  add_executable(${name} ${source})
  target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}/libsycl")
  target_include_directories(${name} SYSTEM PRIVATE ${include_dir})
  target_link_libraries(${name} PRIVATE GTest::gtest_main)
  gtest_discover_tests(${name} ${ARGN})
endfunction()

find_path(SCYTHE_CUDA_INCLUDE_DIR cuda.h HINTS ENV CUDA_PATH ENV CUDA_HOME
          PATHS /usr/local/cuda PATH_SUFFIXES include)
find_path(SCYTHE_HIP_INCLUDE_DIR hip/hip_runtime_api.h HINTS ENV ROCM_PATH
          PATHS /opt/rocm PATH_SUFFIXES include)
find_path(SCYTHE_OPENCL_INCLUDE_DIR CL/cl_ext.h)
add_declarations_test(cuda_declarations cuda_declarations_test.cpp cuda.h
                      "${SCYTHE_CUDA_INCLUDE_DIR}")
add_declarations_test(hip_declarations hip_declarations_test.cpp
                      hip/hip_runtime_api.h "${SCYTHE_HIP_INCLUDE_DIR}")
add_declarations_test(opencl_declarations opencl_declarations_test.cpp
                      CL/cl_ext.h "${SCYTHE_OPENCL_INCLUDE_DIR}")

set(SCYTHE_HIP_6_ROOT "" CACHE PATH
    "A ROCm 6 to test against, besides the system's ROCm")
# Not every mirror of conda-forge has the headers, so they are never required.
if(EXISTS "${SCYTHE_HIP_6_ROOT}/include/hip/hip_runtime_api.h")
  add_declarations_test(hip_6_declarations hip_declarations_test.cpp
                        hip/hip_runtime_api.h "${SCYTHE_HIP_6_ROOT}/include"
                        TEST_PREFIX Rocm6)
else()
  list_as_skipped(hip_6_declarations "SCYTHE_HIP_6_ROOT's hip_runtime_api.h")
endif()
# For test/hip/lit.local.cfg.
file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/hip-include-dirs.txt"
     "${SCYTHE_HIP_INCLUDE_DIR}\n${SCYTHE_HIP_6_ROOT}/include\n")

# A real library has every symbol. The variable hides any GPU from it.
function(add_real_hip_test name library version whose)
  if(NOT EXISTS "${library}")
    add_skipped_test(sycl_ls.${name} "${whose} libamdhip64.so")
    return()
  endif()
  cmake_path(GET library PARENT_PATH folder)
  add_test(NAME sycl_ls.${name} COMMAND sycl-ls --explain)
  set_tests_properties(sycl_ls.${name} PROPERTIES
    ENVIRONMENT "LD_LIBRARY_PATH=${folder};ONEAPI_DEVICE_SELECTOR=hip:*;HIP_VISIBLE_DEVICES=-1"
    PASS_REGULAR_EXPRESSION
      "hip:\n  missing: the driver \\(HIP ${version}\\) reports no device; ")
endfunction()

find_library(SCYTHE_HIP_LIBRARY amdhip64 HINTS ENV ROCM_PATH PATHS /opt/rocm
             PATH_SUFFIXES lib)
add_real_hip_test(RealHipExplainsNoDevice "${SCYTHE_HIP_LIBRARY}"
                  "[5-9]\\.[0-9]+" "the system's")
add_real_hip_test(RealHip6ExplainsNoDevice
                  "${SCYTHE_HIP_6_ROOT}/lib/libamdhip64.so.6" "6\\.[0-9]+"
                  "SCYTHE_HIP_6_ROOT's")
