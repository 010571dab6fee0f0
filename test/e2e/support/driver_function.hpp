// Calls a driver that libsycl has loaded, in a program that also runs where
// that driver is missing.

#ifndef SCYTHE_TEST_DRIVER_FUNCTION_HPP
#define SCYTHE_TEST_DRIVER_FUNCTION_HPP

#include "check.hpp"

#include <dlfcn.h>

namespace test {

template <class Function>
Function *driver_function(const char *library, const char *name) {
  void *symbol = dlsym(dlopen(library, RTLD_NOW), name);
  CHECK(symbol != nullptr);
  return reinterpret_cast<Function *>(symbol);
}

} // namespace test

#endif
