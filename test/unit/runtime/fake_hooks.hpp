// What the stand-ins for CUDA, HIP and OpenCL all let a test do.

#ifndef SCYTHE_TEST_FAKE_HOOKS_HPP
#define SCYTHE_TEST_FAKE_HOOKS_HPP

#include "scythe/Format/KernelABI.h"

#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>

/// Ends the test on a call that breaks a rule of the real driver's.
#define REQUIRE(condition)                                                     \
  do {                                                                         \
    if (!(condition)) {                                                        \
      std::fprintf(stderr, "%s: not true: %s\n", __func__, #condition);        \
      std::abort();                                                            \
    }                                                                          \
  } while (false)

namespace fake_driver {

/// By kind: "stream", "event", "memory" and so on.
using object_counts = std::map<std::string, int>;
using kernel_runner = void(const scythe::format::LaunchHeader &header,
                           const void *object);

struct hooks {
  /// What has been made or retained, and not given back.
  object_counts (*const count_objects)();
  /// Sees every call, and gives the error that it is to fail with, or 0.
  int (*on_call)(const char *function) = nullptr;
  /// Does a kernel's work.
  kernel_runner *run_kernel = nullptr;

  int intercept(const char *function) const {
    return on_call ? on_call(function) : 0;
  }
};

extern "C" hooks *fake_driver_hooks();

} // namespace fake_driver

#endif
