find_package(GTest REQUIRED)
include(GoogleTest)

# bin/ holds the toolchain alone, so each test stays in its own folder.
unset(CMAKE_RUNTIME_OUTPUT_DIRECTORY)

add_subdirectory(compiler)
add_subdirectory(headers)
add_subdirectory(runtime)
