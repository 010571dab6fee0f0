add_executable(
  compiler-tests
  BundleTest.cpp
  CacheTest.cpp
  DeviceTableTest.cpp
  ExecutorTest.cpp
  PostLinkTest.cpp
  TasksTest.cpp)
target_link_libraries(compiler-tests PRIVATE ScytheDriver GTest::gtest_main
                                             GTest::gmock)
precompile(compiler-tests ${llvm_support_headers} ${gtest_headers})
gtest_discover_tests(compiler-tests)
