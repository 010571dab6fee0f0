// Reads an AMD code object for the stand-in HIP library.

#ifndef SCYTHE_TEST_FAKE_HIP_CODE_OBJECT_HPP
#define SCYTHE_TEST_FAKE_HIP_CODE_OBJECT_HPP

#include "fake_driver.hpp"

#include <optional>

namespace fake_hip {

struct code_object {
  int version = 0;
  std::string target_id;
  /// No argument is marked as hidden: that depends on the ROCm.
  std::vector<fake_driver::kernel_facts> kernels;
  /// What is wrong with it on any GPU, or empty.
  std::string defect;
};

/// Nothing if \p image is text. Like HIP, it takes the size from the header.
std::optional<code_object> read_code_object(const char *image);

} // namespace fake_hip

#endif
