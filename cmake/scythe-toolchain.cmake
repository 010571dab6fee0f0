# Makes a CMake project compile with Scythe:
#
#   cmake -S app -B app/build --toolchain <scythe>/cmake/scythe-toolchain.cmake
#
# The project passes -fsycl itself, when it compiles and when it links.
# SCYTHE_ROOT, a CMake or environment variable, names the folder that holds
# bin/clang++. It defaults to this source tree's build/.

if(NOT SCYTHE_ROOT)
  set(SCYTHE_ROOT "$ENV{SCYTHE_ROOT}")
endif()
if(NOT SCYTHE_ROOT)
  set(SCYTHE_ROOT "${CMAKE_CURRENT_LIST_DIR}/../build")
endif()
get_filename_component(SCYTHE_ROOT "${SCYTHE_ROOT}" ABSOLUTE)
set(SCYTHE_ROOT "${SCYTHE_ROOT}" CACHE PATH "Holds Scythe's bin/clang++")
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES SCYTHE_ROOT)

if(NOT EXISTS "${SCYTHE_ROOT}/bin/clang++")
  message(FATAL_ERROR "There is no ${SCYTHE_ROOT}/bin/clang++. "
                      "Run ./dev build, or set SCYTHE_ROOT to Scythe's build folder.")
endif()

set(CMAKE_C_COMPILER "${SCYTHE_ROOT}/bin/clang")
set(CMAKE_CXX_COMPILER "${SCYTHE_ROOT}/bin/clang++")
