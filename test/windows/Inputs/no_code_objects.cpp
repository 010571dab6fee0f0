// Part of the stand-in HIP library. There is no LLVM for Windows here, so it
// takes every image for text.

#include "fake_hip_code_object.hpp"

std::optional<fake_hip::code_object> fake_hip::read_code_object(const char *) {
  return std::nullopt;
}
