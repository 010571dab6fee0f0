# cmake -S examples -B build/examples --toolchain "$PWD/cmake/scythe-toolchain.cmake"
cmake_minimum_required(VERSION 3.25)
set(CMAKE_BUILD_TYPE Release CACHE STRING "Release or Debug")
project(ScytheExamples LANGUAGES CXX)

set(SYCL_TARGETS "" CACHE STRING
    "For -fsycl-targets, such as nvidia_gpu_sm_90,native_cpu")

set(sycl_flags -fsycl)
if(SYCL_TARGETS)
  list(APPEND sycl_flags "-fsycl-targets=${SYCL_TARGETS}")
endif()

set(CMAKE_CXX_STANDARD 17)
add_compile_options(${sycl_flags} -Wall -Wextra)
add_link_options(${sycl_flags})

add_executable(saxpy saxpy.cpp)
add_executable(path_tracer path_tracer/main.cpp path_tracer/png.cpp)
