// What tests see of the stand-in OpenCL loader. It has one platform with two
// GPUs, whose memory is the host's. A command runs when its queue is flushed,
// and no earlier.

#ifndef SCYTHE_TEST_FAKE_OPENCL_HPP
#define SCYTHE_TEST_FAKE_OPENCL_HPP

#include "fake_hooks.hpp"

#include <array>
#include <cstdint>
#include <map>
#include <string>

namespace fake_opencl {

template <class T>
std::string bytes_of(const T &value) {
  return {reinterpret_cast<const char *>(&value), sizeof(T)};
}

/// The bytes that a clGet*Info function gives for each query that it knows.
using answers = std::map<std::uint32_t, std::string>;

/// libsycl reads it once, so a test changes it first.
struct installation {
  std::string version;
  std::array<answers, 2> devices;
  /// The CL_PROGRAM_BINARY_TYPE of a program that is fresh from its SPIR-V.
  std::uint32_t type_of_spirv = 0;
};

installation &installed();

} // namespace fake_opencl

#endif
