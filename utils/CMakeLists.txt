# For lint.py.
add_library(own-code-only MODULE OwnCodeOnly.cpp)
target_link_libraries(own-code-only PRIVATE Stock::Clang)
set_target_properties(own-code-only PROPERTIES
  PREFIX ""
  LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
