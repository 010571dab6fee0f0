// What tests see of a stand-in GPU driver, CUDA's or HIP's. A program links to
// one of them. The GPUs' memory is the host's, copies happen at once, and
// kernels are only recorded.

#ifndef SCYTHE_TEST_FAKE_DRIVER_HPP
#define SCYTHE_TEST_FAKE_DRIVER_HPP

#include "scythe/Format/KernelABI.h"

#include <array>
#include <cstddef>
#include <map>
#include <string>
#include <vector>

namespace fake_driver {

inline constexpr int multiprocessors = 10;
inline constexpr int threads_per_multiprocessor = 2048;
inline constexpr std::size_t memory_bytes = std::size_t{1} << 30;

inline constexpr int error_out_of_memory = 2;
inline constexpr int error_deinitialized = 4;
inline constexpr int error_no_device = 100;
inline constexpr int error_illegal_address = 700;
inline constexpr int error_out_of_resources = 701;

/// An image is text, and one that starts like this does not load.
inline constexpr char unloadable[] = "unloadable";

struct launch {
  int device;
  std::string image;
  std::array<unsigned, 3> grid;
  std::array<unsigned, 3> block;
  unsigned shared_bytes;
  scythe::format::LaunchHeader header;
  /// The second parameter. A kernel's symbol is its size in decimal.
  std::string object;
};

struct driver_state {
  /// The names of the functions that were called, in order.
  std::vector<std::string> calls;
  std::vector<launch> launches;
  /// Functions that fail, and with what. "*" stands for all.
  std::map<std::string, int> errors;
  std::size_t copied_bytes = 0;
  int kernel_max_threads = 1024;
  int last_priority = 0;
  bool events_are_reached = true;
};

driver_state &state();

} // namespace fake_driver

#endif
