# cmake -S . -B build -DSYCL_TARGETS=nvidia_gpu_sm_90 \
#   --toolchain $SCYTHE/share/scythe/scythe-toolchain.cmake
cmake_minimum_required(VERSION 3.20)
set(CMAKE_BUILD_TYPE Release CACHE STRING "Release or Debug")
project(CublasOnAQueue LANGUAGES CXX)

find_package(Scythe REQUIRED)
find_package(CUDAToolkit REQUIRED)

add_executable(gemm gemm.cpp)
target_link_libraries(gemm PRIVATE Scythe::SYCL CUDA::cublas CUDA::cudart)
