// What the stand-in HIP library refuses to load or launch.

#ifndef SCYTHE_TEST_FAKE_HIP_CHECKS_HPP
#define SCYTHE_TEST_FAKE_HIP_CHECKS_HPP

#include "fake_driver_internals.hpp"
#include "fake_hip.hpp"
#include "fake_hip_code_object.hpp"

namespace fake_hip {

inline constexpr int error_invalid_configuration = 9;
inline constexpr int error_no_binary_for_gpu = 209;
inline constexpr int error_shared_object_init_failed = 303;
inline constexpr int error_launch_failure = 719;

constexpr int version_number(int major, int minor) {
  return major * 10'000'000 + minor * 100'000;
}

inline bool predates(int major, int minor) {
  return installed().version < version_number(major, minor);
}

/// Gives HIP's error if the current GPU cannot load \p code. Otherwise marks
/// the arguments that this ROCm knows as hidden.
int admit(code_object &code);

} // namespace fake_hip

#endif
