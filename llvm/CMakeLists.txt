set(generated "${PROJECT_BINARY_DIR}/generated")

add_executable(scythe-tblgen utils/DeviceTableEmitter.cpp)
# The archive by path: its CMake target would bring a second copy of Support.
target_link_libraries(scythe-tblgen PRIVATE "$<TARGET_FILE:LLVMTableGen>"
                                            Stock::LLVM)
set_target_properties(scythe-tblgen PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                                               "${CMAKE_CURRENT_BINARY_DIR}")

set(table_source
    "${CMAKE_CURRENT_SOURCE_DIR}/include/scythe/Target/DeviceConfigFile.td")
set(table "${generated}/scythe/Target/DeviceConfigFile.inc")
file(MAKE_DIRECTORY "${generated}/scythe/Target")
add_custom_command(
  OUTPUT "${table}"
  COMMAND scythe-tblgen "${table_source}" -o "${table}" --write-if-changed
  DEPENDS scythe-tblgen "${table_source}"
  VERBATIM)
add_custom_target(scythe-device-table DEPENDS "${table}")

# The image format and the device table: all that libsycl shares with the
# compiler.
add_library(ScytheFormat INTERFACE)
target_include_directories(ScytheFormat INTERFACE include "${generated}")
add_dependencies(ScytheFormat scythe-device-table)
