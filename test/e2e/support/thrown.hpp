// Checks on the exception that a misuse must throw.

#ifndef SCYTHE_TEST_THROWN_HPP
#define SCYTHE_TEST_THROWN_HPP

#include "check.hpp"

#include <sycl/sycl.hpp>

#include <string>

namespace test {

template <class Action>
void check_throws(sycl::errc code, const std::string &text, Action action,
                  const char *file = __builtin_FILE(),
                  int line = __builtin_LINE()) {
  try {
    action();
  } catch (const sycl::exception &error) {
    if (error.code() != code ||
        std::string(error.what()).find(text) == std::string::npos)
      fail(file, line, error.code().message() + ": " + error.what());
    return;
  }
  fail(file, line, "nothing was thrown");
}

} // namespace test

#endif
