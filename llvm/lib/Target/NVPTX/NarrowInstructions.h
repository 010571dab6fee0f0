//===- NarrowInstructions.h - Some of 16 bits, done in 32 -------*- C++ -*-===//
//
// ptxas 13.0 keeps a 16-bit value in a 32-bit register, and after some
// instructions it is wrong about what the upper half holds. The code generator
// makes those of many others, so its PTX is the one place that has them all.
//
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_TARGET_NVPTX_NARROWINSTRUCTIONS_H
#define SCYTHE_TARGET_NVPTX_NARROWINSTRUCTIONS_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace scythe {

/// Gives \p PTX with each such instruction computed in 32 bits and truncated.
std::string widenNarrowInstructions(llvm::StringRef PTX);

} // namespace scythe

#endif
