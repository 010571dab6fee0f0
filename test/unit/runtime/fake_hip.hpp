// What tests see of the stand-in HIP library.

#ifndef SCYTHE_TEST_FAKE_HIP_HPP
#define SCYTHE_TEST_FAKE_HIP_HPP

#include "fake_driver.hpp"

namespace fake_hip {

using namespace fake_driver;

inline constexpr int shared_bytes = 64 * 1024;

struct gpu {
  std::string name;
  std::string target_id;
  bool has_managed_memory = false;
  bool reaches_pageable_memory = false;
};

/// libsycl reads it once, so a test changes it in a new process.
struct installation {
  /// FAKE_HIP_VERSION=5.7 in the environment sets it too.
  int version = 70'125'424;
  std::vector<gpu> gpus = {
      {"Fake MI210", "gfx90a:sramecc+:xnack-", true},
      {"Fake MI300A", "gfx942:sramecc+:xnack+", true, true},
      {"Fake Radeon", "gfx1100"}};
};

installation &installed();

/// Why a GPU cannot run code that was built for a target ID, or empty.
std::string find_mismatch(const std::string &code, const gpu &device);

/// As the user's own hipSetDevice would.
void select_device(int device);

} // namespace fake_hip

#endif
