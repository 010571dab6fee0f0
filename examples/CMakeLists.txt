# cmake -S . -B build -DSYCL_TARGETS=nvidia_gpu_sm_90,native_cpu \
#   --toolchain $SCYTHE/share/scythe/scythe-toolchain.cmake
#
# cublas/, meson/ and mpi_halo/ are projects of their own.
cmake_minimum_required(VERSION 3.20)
set(CMAKE_BUILD_TYPE Release CACHE STRING "Release or Debug")
project(ScytheExamples LANGUAGES CXX)

# The hint serves where the compiler is named without the toolchain file.
cmake_path(GET CMAKE_CXX_COMPILER PARENT_PATH compiler_folder)
find_package(Scythe REQUIRED HINTS "${compiler_folder}/..")
link_libraries(Scythe::SYCL)
add_compile_options(-Wall -Wextra)

add_executable(saxpy saxpy.cpp)
add_executable(path_tracer path_tracer/main.cpp path_tracer/png.cpp)
