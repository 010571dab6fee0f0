# cmake -S . -B build -DSYCL_TARGETS=nvidia_gpu_sm_80,native_cpu \
#   --toolchain $SCYTHE/share/scythe/scythe-toolchain.cmake
cmake_minimum_required(VERSION 3.20)
set(CMAKE_BUILD_TYPE Release CACHE STRING "Release or Debug")
project(MpiHalo LANGUAGES CXX)

find_package(Scythe REQUIRED)
set(MPI_CXX_SKIP_MPICXX ON) # The program uses MPI's C functions alone.
find_package(MPI REQUIRED)

add_executable(halo halo.cpp)
target_link_libraries(halo PRIVATE Scythe::SYCL MPI::MPI_CXX)
