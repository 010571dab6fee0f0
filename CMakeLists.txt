cmake_minimum_required(VERSION 3.25)
project(Scythe VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_compile_options(-Wall -Wextra -Werror)

# The build tree is laid out like an installation: the driver finds include/
# and lib/ beside its own bin/.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/include")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/libsycl/include/sycl"
     "${PROJECT_BINARY_DIR}/include/sycl" SYMBOLIC)

include(CTest)
include(cmake/StockLLVM.cmake)

add_subdirectory(llvm)
add_subdirectory(clang)
add_subdirectory(sycl-driver)
add_subdirectory(libsycl)
if(BUILD_TESTING)
  add_subdirectory(test)
endif()
