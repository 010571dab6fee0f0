# Makes a CMake project compile with Scythe for Windows, through MinGW. It is
# used as scythe-toolchain.cmake is.

include("${CMAKE_CURRENT_LIST_DIR}/scythe-toolchain.cmake")

set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER_TARGET x86_64-w64-windows-gnu)
set(CMAKE_CXX_COMPILER_TARGET x86_64-w64-windows-gnu)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)

if(NOT EXISTS "${SCYTHE_ROOT}/lib/${CMAKE_CXX_COMPILER_TARGET}/libsycl.dll")
  message(FATAL_ERROR "${SCYTHE_ROOT} has no runtime for Windows. Install "
                      "g++-mingw-w64-x86-64-posix, and run ./dev build.")
endif()

# The build machine's libraries and headers are of no use there.
list(APPEND CMAKE_FIND_ROOT_PATH /usr/x86_64-w64-mingw32)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)

if(EXISTS "${SCYTHE_ROOT}/bin/scythe-wine")
  set(CMAKE_CROSSCOMPILING_EMULATOR "${SCYTHE_ROOT}/bin/scythe-wine")
endif()
