find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS backends/*/*.cpp src/*.cpp)
list(FILTER sources EXCLUDE REGEX "/(os_[a-z]*|mingw_math)[.]cpp$")
add_library(sycl SHARED ${sources})
target_include_directories(sycl PUBLIC include "${PROJECT_BINARY_DIR}/include"
                                PRIVATE .)
target_compile_definitions(sycl PRIVATE SCYTHE_VERSION="${PROJECT_VERSION}")
target_link_libraries(sycl PRIVATE ScytheFormat Threads::Threads
                                   ${CMAKE_DL_LIBS})

set(exports "${CMAKE_CURRENT_SOURCE_DIR}/src/exports.map")
target_link_options(sycl PRIVATE "LINKER:--version-script=${exports}")

if(WIN32)
  target_sources(sycl PRIVATE src/mingw_math.cpp src/os_windows.cpp)
  # The same sources give the same bytes.
  target_link_options(sycl PRIVATE "LINKER:--no-insert-timestamp")
else()
  target_sources(sycl PRIVATE src/os_linux.cpp)
  # nodelete: the library's threads outlive a plug-in that brought it in.
  target_link_options(sycl PRIVATE "LINKER:-z,defs" "LINKER:-z,nodelete")
endif()

# The ABI's version, not the project's. DPC++'s libsycl.so.N are far above it.
set_target_properties(sycl PROPERTIES
  SOVERSION 1
  CXX_VISIBILITY_PRESET hidden
  VISIBILITY_INLINES_HIDDEN ON
  LINK_DEPENDS "${exports}")

add_executable(sycl-ls tools/sycl-ls.cpp)
target_include_directories(sycl-ls PRIVATE .)
target_link_libraries(sycl-ls PRIVATE sycl ScytheFormat)
