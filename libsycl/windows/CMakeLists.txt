# libsycl for Windows. cmake/WindowsRuntime.cmake builds this project inside the
# main build, whose folder is SCYTHE_ROOT.

cmake_minimum_required(VERSION 3.25)
project(ScytheWindowsRuntime VERSION ${SCYTHE_VERSION} LANGUAGES CXX)

include(../../cmake/CompileOptions.cmake)
# GCC built libstdc++, so that is how std::call_once finds its variables.
add_compile_options(-femulated-tls)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY
    "${SCYTHE_ROOT}/lib/${CMAKE_CXX_COMPILER_TARGET}")
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

add_library(ScytheFormat INTERFACE)
target_include_directories(ScytheFormat INTERFACE ../../llvm/include
                                                  "${SCYTHE_ROOT}/generated")
include_directories("${SCYTHE_ROOT}/include")

add_subdirectory(.. libsycl)

# The headers mark nothing as imported, so a program's objects link with either.
add_library(sycl-static STATIC $<TARGET_OBJECTS:sycl>)
set_target_properties(sycl-static PROPERTIES OUTPUT_NAME sycl
                                             LINKER_LANGUAGE CXX)
