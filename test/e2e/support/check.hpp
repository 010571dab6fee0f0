// Checks for end-to-end programs. A failed check ends the program.

#ifndef SCYTHE_TEST_CHECK_HPP
#define SCYTHE_TEST_CHECK_HPP

// Before any declaration, so that it can be precompiled.
#ifdef SYCL_LANGUAGE_VERSION
#include <sycl/sycl.hpp>
#endif

#include <cstdio>
#include <cstdlib>
#include <string>

namespace test {

[[noreturn]] inline void fail(const char *file, int line,
                              const std::string &what) {
  std::fprintf(stderr, "%s:%d: check failed: %s\n", file, line, what.c_str());
  std::exit(1);
}

template <class Actual, class Expected>
void check_equal(const Actual &actual, const Expected &expected,
                 const char *text, const char *file, int line) {
  if (!(actual == static_cast<Actual>(expected)))
    fail(file, line,
         std::string(text) + " is " + std::to_string(actual) + ", not " +
             std::to_string(expected));
}

} // namespace test

#define CHECK(...)                                                             \
  ((__VA_ARGS__) ? void() : test::fail(__FILE__, __LINE__, #__VA_ARGS__))

/// For numbers.
#define CHECK_EQ(actual, expected)                                             \
  test::check_equal((actual), (expected), #actual, __FILE__, __LINE__)

#endif
