add_executable(
  compiler-tests
  BundleTest.cpp
  CacheTest.cpp
  DeviceTableTest.cpp
  ExecutorTest.cpp
  FormatsTest.cpp
  PostLinkTest.cpp
  TasksTest.cpp)
target_link_libraries(compiler-tests PRIVATE ScytheDriver GTest::gtest_main
                                             GTest::gmock)
set_property(SOURCE FormatsTest.cpp PROPERTY COMPILE_DEFINITIONS
             "STORED_FILES=\"${PROJECT_SOURCE_DIR}/test/driver/Inputs\""
             "OUTPUT_DIR=\"${CMAKE_CURRENT_BINARY_DIR}\"")
precompile(compiler-tests ${llvm_support_headers} ${gtest_headers})
gtest_discover_tests(compiler-tests)
