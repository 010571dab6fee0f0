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

/// A hand-built image is text, and one that starts like this does not load.
inline constexpr char unloadable[] = "unloadable";

struct argument {
  /// As AMD's metadata has it: "by_value", "hidden_queue_ptr".
  std::string kind;
  std::size_t offset;
  std::size_t size;
  /// The driver fills it in, and takes no parameter for it.
  bool is_hidden = false;
};

/// What an image says of a kernel. In a text image, the symbol is the size of
/// the function object in decimal.
struct kernel_facts {
  std::string symbol;
  std::vector<argument> arguments;
  std::size_t segment_size = 0;
  std::size_t segment_alignment = 8;
  unsigned max_threads = 1024;
  /// Zeroes if any will do.
  std::array<unsigned, 3> required_block = {};
  unsigned static_shared_bytes = 0;
  unsigned wave_size = 0;
};

struct launch {
  int device;
  /// The text, or "hsaco " and a code object's target ID.
  std::string image;
  kernel_facts kernel;
  std::array<unsigned, 3> grid;
  std::array<unsigned, 3> block;
  unsigned shared_bytes;
  /// The arguments, as the kernel would find them.
  std::string segment = {};
  /// The first two of those.
  scythe::format::LaunchHeader header = {};
  std::string object = {};
};

struct driver_state {
  /// The names of the functions that were called, in order.
  std::vector<std::string> calls;
  std::vector<launch> launches;
  /// Functions that fail, and with what. "*" stands for all.
  std::map<std::string, int> errors;
  std::size_t copied_bytes = 0;
  int kernel_max_threads = 1024;
  /// Of any kernel, on one multiprocessor.
  int resident_threads = threads_per_multiprocessor;
  int last_priority = 0;
  bool events_are_reached = true;
};

driver_state &state();

} // namespace fake_driver

#endif
