add_executable(header_tests
  atomic_ref_test.cpp
  builtins_test.cpp
  functional_test.cpp
  index_space_test.cpp
  multi_ptr_test.cpp
  reducer_test.cpp)
target_link_libraries(header_tests PRIVATE sycl GTest::gtest_main)
gtest_discover_tests(header_tests)
