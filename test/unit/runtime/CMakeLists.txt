# A stand-in for a GPU driver. It stays out of lib/, where programs would find
# it.
function(add_fake_driver name file version folder)
  add_library(${name} SHARED ${name}.cpp fake_driver.cpp)
  set_target_properties(${name} PROPERTIES
    OUTPUT_NAME ${file}
    SOVERSION ${version}
    LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/${folder}")
  target_link_libraries(${name} PUBLIC ScytheFormat)
endfunction()

add_fake_driver(fake_cuda cuda 1 fake)
# The version that libsycl tries first, so that no real one comes before it.
add_fake_driver(fake_hip amdhip64 7 fake-hip)
target_compile_definitions(fake_hip PRIVATE FAKE_HIP)

function(add_runtime_tests name driver)
  add_executable(${name} fixture.cpp ${ARGN})
  target_link_libraries(${name} PRIVATE sycl ${driver} GTest::gmock
                                        GTest::gtest_main)
  # libsycl's dlopen finds the stand-in already loaded. Unlike a RUNPATH, an
  # RPATH wins over an LD_LIBRARY_PATH that holds the real driver.
  target_link_options(${name} PRIVATE "LINKER:--disable-new-dtags")
  gtest_discover_tests(${name})
endfunction()

add_runtime_tests(runtime_tests fake_cuda
  abi_test.cpp
  buffer_test.cpp
  cpu_backend_test.cpp
  geometry_test.cpp
  host_work_test.cpp
  image_test.cpp
  number_format_test.cpp
  queue_test.cpp
  selection_test.cpp
  usm_test.cpp)
set_property(SOURCE number_format_test.cpp
             PROPERTY INCLUDE_DIRECTORIES "${PROJECT_SOURCE_DIR}/libsycl")
add_runtime_tests(hip_tests fake_hip
  hip_command_test.cpp
  hip_device_test.cpp
  hip_image_test.cpp)

# Stands for a test that lacks a file of the machine's.
function(add_skipped_test name missing)
  if(SCYTHE_REQUIRE_ALL)
    message(FATAL_ERROR "SCYTHE_REQUIRE_ALL is on, and ${missing} is missing")
  endif()
  add_test(NAME ${name}
           COMMAND "${CMAKE_COMMAND}" -E echo "skipped: ${missing} is missing")
  set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "skipped: ")
endfunction()

# Holds libsycl's own declarations against a vendor's header.
function(add_declarations_test name header include_dir)
  if(NOT include_dir)
    add_skipped_test(${name} ${header})
    return()
  endif()
  add_executable(${name} ${name}_test.cpp)
  target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}/libsycl")
  target_include_directories(${name} SYSTEM PRIVATE ${include_dir})
  target_link_libraries(${name} PRIVATE GTest::gtest_main)
  gtest_discover_tests(${name})
endfunction()

find_path(SCYTHE_CUDA_INCLUDE_DIR cuda.h HINTS ENV CUDA_PATH ENV CUDA_HOME
          PATHS /usr/local/cuda PATH_SUFFIXES include)
find_path(SCYTHE_HIP_INCLUDE_DIR hip/hip_runtime_api.h HINTS ENV ROCM_PATH
          PATHS /opt/rocm PATH_SUFFIXES include)
find_path(SCYTHE_OPENCL_INCLUDE_DIR CL/cl_ext.h)
add_declarations_test(cuda_declarations cuda.h "${SCYTHE_CUDA_INCLUDE_DIR}")
add_declarations_test(hip_declarations hip/hip_runtime_api.h
                      "${SCYTHE_HIP_INCLUDE_DIR}")
add_declarations_test(opencl_declarations CL/cl_ext.h
                      "${SCYTHE_OPENCL_INCLUDE_DIR}")

# sycl-ls on the stand-in drivers. The exit status follows its output.
function(add_sycl_ls_test name selector option expected)
  add_test(NAME sycl_ls.${name}
           COMMAND sh -c "\"$0\" $1 2>&1; echo status $?"
                   $<TARGET_FILE:sycl-ls> "${option}")
  set_tests_properties(sycl_ls.${name} PROPERTIES
    ENVIRONMENT "LD_LIBRARY_PATH=${CMAKE_CURRENT_BINARY_DIR}/fake:${CMAKE_CURRENT_BINARY_DIR}/fake-hip;ONEAPI_DEVICE_SELECTOR=${selector}"
    PASS_REGULAR_EXPRESSION "${expected}")
endfunction()

add_sycl_ls_test(NumbersDevices cuda:0 --ignore-device-selectors
  "\\[cuda:gpu]\\[cuda:1] NVIDIA CUDA BACKEND, Fake GPU 1 8.6 \\[CUDA 12.4]\n.*status 0")
add_sycl_ls_test(ExplainsWhenVerbose cuda:0 --verbose
  "Aspects +: gpu fp16 fp64 .*sub_group_sizes: 32\n.*hides 'Fake GPU 1'.*status 0")
add_sycl_ls_test(ListsBothVendors "*:gpu" ""
  "\\[cuda:gpu] NVIDIA.*\\[hip:gpu] AMD HIP BACKEND, Fake Radeon gfx1100 \\[HIP 7.1]\nsycl-ls: note: .*status 0")
add_sycl_ls_test(FailsOnAMalformedSelector cuda ""
  "ONEAPI_DEVICE_SELECTOR='cuda' is invalid.*status 1")
add_sycl_ls_test(FailsOnAnUnknownOption cuda:0 --verbos
  "unknown option '--verbos'.*status 1")

# The real library has every symbol. The variable hides any GPU from it.
find_library(SCYTHE_HIP_LIBRARY amdhip64 HINTS ENV ROCM_PATH PATHS /opt/rocm
             PATH_SUFFIXES lib)
if(SCYTHE_HIP_LIBRARY)
  cmake_path(GET SCYTHE_HIP_LIBRARY PARENT_PATH hip_folder)
  add_sycl_ls_test(RealHipExplainsNoDevice hip:* --verbose
    "hip: the driver \\(HIP [5-9]\\.[0-9]+\\) reports no device; .*status 0")
  set_tests_properties(sycl_ls.RealHipExplainsNoDevice PROPERTIES
    ENVIRONMENT "LD_LIBRARY_PATH=${hip_folder};ONEAPI_DEVICE_SELECTOR=hip:*;HIP_VISIBLE_DEVICES=-1"
    FAIL_REGULAR_EXPRESSION "\\[hip:gpu]")
else()
  add_skipped_test(sycl_ls.RealHipExplainsNoDevice libamdhip64.so)
endif()
