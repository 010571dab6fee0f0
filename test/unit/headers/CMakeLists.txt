file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
add_executable(header_tests ${sources})
target_link_libraries(header_tests PRIVATE sycl GTest::gtest_main)
gtest_discover_tests(header_tests)
