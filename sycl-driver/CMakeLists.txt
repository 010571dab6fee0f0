set(options_source
    "${CMAKE_CURRENT_SOURCE_DIR}/include/scythe/Driver/Options.td")
set(options "${PROJECT_BINARY_DIR}/generated/scythe/Driver/Options.inc")
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/generated/scythe/Driver")
add_custom_command(
  OUTPUT "${options}"
  COMMAND "${LLVM_TOOLS_BINARY_DIR}/llvm-tblgen" -gen-opt-parser-defs -I
          "${LLVM_INCLUDE_DIR}" "${options_source}" -o "${options}"
  DEPENDS "${options_source}"
  VERBATIM)

add_library(
  ScytheDriver STATIC
  "${options}"
  lib/CommandLine.cpp
  lib/CommandTrace.cpp
  lib/DeviceArguments.cpp
  lib/Driver.cpp
  lib/Executor.cpp
  lib/InspectTool.cpp
  lib/Inventory.cpp
  lib/Jobs.cpp
  lib/Macros.cpp
  lib/MergePasses.cpp
  lib/Options.cpp
  lib/PlanCompile.cpp
  lib/PlanDeviceOnly.cpp
  lib/PlanLink.cpp
  lib/Planner.cpp
  lib/PostLinkTool.cpp
  lib/Preprocessed.cpp
  lib/ProcessRunner.cpp
  lib/TargetNames.cpp
  lib/Targets.cpp)
target_include_directories(ScytheDriver PUBLIC include)
target_link_libraries(ScytheDriver PUBLIC ScytheLLVM Stock::Clang PRIVATE zstd)
precompile(ScytheDriver ${llvm_support_headers} ${clang_driver_headers})
target_compile_definitions(ScytheDriver
                           PRIVATE "SCYTHE_VERSION=\"${PROJECT_VERSION}\"")

add_executable(scythe-clang tools/Main.cpp)
target_link_libraries(scythe-clang PRIVATE ScytheDriver ScytheFrontend)
set_target_properties(scythe-clang PROPERTIES OUTPUT_NAME "clang++")

# The name tells the driver which dialect of options it speaks, or which tool
# it is.
file(MAKE_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
foreach(name clang clang-cl scythe++ sycl-inspect sycl-post-link)
  file(CREATE_LINK "clang++" "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${name}" SYMBOLIC)
endforeach()
