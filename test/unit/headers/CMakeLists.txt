add_executable(header_tests
  accessor_test.cpp
  atomic_ref_test.cpp
  builtins_test.cpp
  device_copyable_test.cpp
  device_global_test.cpp
  functional_test.cpp
  index_space_test.cpp
  multi_ptr_test.cpp
  reducer_test.cpp
  small_float_test.cpp
  span_test.cpp
  sub_group_mask_test.cpp
  vec_test.cpp)
target_link_libraries(header_tests PRIVATE sycl GTest::gtest_main)
precompile(header_tests ${standard_headers} ${gtest_headers})
gtest_discover_tests(header_tests)
