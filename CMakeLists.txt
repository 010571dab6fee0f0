cmake_minimum_required(VERSION 3.25)

# So that a build with no preset and no option is fit to install.
set(CMAKE_BUILD_TYPE Release CACHE STRING "Release or Debug")
set(CMAKE_CXX_FLAGS_RELEASE -O2 CACHE STRING "Optimised, with assertions")
if(NOT DEFINED ENV{CXX})
  find_program(CMAKE_CXX_COMPILER NAMES clang++-22 clang++ c++)
endif()
project(Scythe VERSION 0.1.0 LANGUAGES C CXX)

include(cmake/CompileOptions.cmake)

option(SCYTHE_REQUIRE_ALL
       "Fail, instead of leaving parts out, when something they need is missing"
       OFF)
if(SCYTHE_REQUIRE_ALL)
  set(required REQUIRED)
endif()

# The build tree is laid out like an installation: the driver finds include/
# and lib/ beside its own bin/.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/include")
foreach(entry CL complex sycl)
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/libsycl/include/${entry}"
       "${PROJECT_BINARY_DIR}/include/${entry}" SYMBOLIC)
endforeach()

include(CTest)
include(cmake/StockLLVM.cmake)

add_subdirectory(llvm)
add_subdirectory(clang)
add_subdirectory(sycl-driver)
add_subdirectory(libsycl)
include(cmake/WindowsRuntime.cmake)
include(cmake/Install.cmake)
include(cmake/Packages.cmake)
if(BUILD_TESTING)
  add_subdirectory(test)
  add_subdirectory(utils)
endif()
