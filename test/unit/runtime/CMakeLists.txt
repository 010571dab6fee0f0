# A stand-in for the CUDA driver. It stays out of lib/, where programs would
# find it.
add_library(fake_cuda SHARED fake_cuda.cpp)
set_target_properties(fake_cuda PROPERTIES
  OUTPUT_NAME cuda
  SOVERSION 1
  LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/fake")
target_link_libraries(fake_cuda PUBLIC ScytheFormat)

add_executable(runtime_tests
  abi_test.cpp
  buffer_test.cpp
  cpu_backend_test.cpp
  fixture.cpp
  geometry_test.cpp
  image_test.cpp
  queue_test.cpp
  selection_test.cpp
  usm_test.cpp)
target_link_libraries(runtime_tests PRIVATE sycl fake_cuda GTest::gmock
                                            GTest::gtest_main)
# libsycl's dlopen finds the stand-in already loaded. Unlike a RUNPATH, an RPATH
# wins over an LD_LIBRARY_PATH that holds the real driver.
target_link_options(runtime_tests PRIVATE "LINKER:--disable-new-dtags")
gtest_discover_tests(runtime_tests)

# Holds libsycl's own declarations against a vendor's header.
function(add_declarations_test name header include_dir)
  if(NOT include_dir AND SCYTHE_REQUIRE_ALL)
    message(FATAL_ERROR "SCYTHE_REQUIRE_ALL is on, and ${header} is missing")
  elseif(NOT include_dir)
    add_test(NAME ${name}
             COMMAND "${CMAKE_COMMAND}" -E echo "skipped: ${header} is missing")
    set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "skipped: ")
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
find_path(SCYTHE_OPENCL_INCLUDE_DIR CL/cl_ext.h)
add_declarations_test(cuda_declarations cuda.h "${SCYTHE_CUDA_INCLUDE_DIR}")
add_declarations_test(opencl_declarations CL/cl_ext.h
                      "${SCYTHE_OPENCL_INCLUDE_DIR}")

# sycl-ls on the stand-in driver. The exit status follows its output.
function(add_sycl_ls_test name selector option expected)
  add_test(NAME sycl_ls.${name}
           COMMAND sh -c "\"$0\" $1 2>&1; echo status $?"
                   $<TARGET_FILE:sycl-ls> "${option}")
  set_tests_properties(sycl_ls.${name} PROPERTIES
    ENVIRONMENT "LD_LIBRARY_PATH=${CMAKE_CURRENT_BINARY_DIR}/fake;ONEAPI_DEVICE_SELECTOR=${selector}"
    PASS_REGULAR_EXPRESSION "${expected}")
endfunction()

add_sycl_ls_test(NumbersDevices cuda:0 --ignore-device-selectors
  "\\[cuda:gpu]\\[cuda:1] NVIDIA CUDA BACKEND, Fake GPU 1 8.6 \\[CUDA 12.4]\n.*status 0")
add_sycl_ls_test(ExplainsWhenVerbose cuda:0 --verbose
  "Aspects +: gpu fp16 fp64 .*sub_group_sizes: 32\n.*hides 'Fake GPU 1'.*status 0")
add_sycl_ls_test(FailsOnAMalformedSelector cuda ""
  "ONEAPI_DEVICE_SELECTOR='cuda' is invalid.*status 1")
add_sycl_ls_test(FailsOnAnUnknownOption cuda:0 --verbos
  "unknown option '--verbos'.*status 1")
