// What tests see of the stand-in CUDA driver. It has two GPUs, an sm_90 and an
// sm_86.

#ifndef SCYTHE_TEST_FAKE_CUDA_HPP
#define SCYTHE_TEST_FAKE_CUDA_HPP

#include "fake_driver.hpp"

namespace fake_cuda {

using namespace fake_driver;

inline constexpr int default_shared_bytes = 48 * 1024;
inline constexpr int opt_in_shared_bytes = 227 * 1024;

/// Of each GPU, times ten.
std::array<int, 2> &capabilities();

/// As the user's own CUDA calls might.
void forget_current_context();

} // namespace fake_cuda

#endif
