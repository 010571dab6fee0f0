# libsycl and the stand-in for CUDA, with the sanitizer that CMAKE_CXX_FLAGS
# names. __main__.py builds this project beside the main build, SCYTHE_ROOT.

cmake_minimum_required(VERSION 3.25)
project(ScytheSanitizedRuntime VERSION 0 LANGUAGES CXX)

include(../../cmake/CompileOptions.cmake)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

add_library(ScytheFormat INTERFACE)
target_include_directories(ScytheFormat INTERFACE ../../llvm/include
                                                  "${SCYTHE_ROOT}/generated")
include_directories("${SCYTHE_ROOT}/include")

add_subdirectory(../../libsycl libsycl EXCLUDE_FROM_ALL)
# The sanitizer's functions are the program's.
target_link_options(sycl PRIVATE "LINKER:-z,undefs")

add_library(cuda SHARED ../unit/runtime/fake_cuda.cpp
                        ../unit/runtime/fake_driver.cpp)
set_target_properties(cuda PROPERTIES SOVERSION 1)
target_link_libraries(cuda PRIVATE ScytheFormat)
add_dependencies(cuda sycl)
