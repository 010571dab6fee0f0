//===- SignedByteParameters.h - Extend them after the load ------*- C++ -*-===//
//
// For an `ld.param.s8` of a function's parameter into 16 bits, ptxas 13.0
// extends the sign to 32, and then takes the upper half for zero. The code
// generator makes that load of scalars and of members alike, so its PTX is the
// one place that has them all.
//
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_TARGET_NVPTX_SIGNEDBYTEPARAMETERS_H
#define SCYTHE_TARGET_NVPTX_SIGNEDBYTEPARAMETERS_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace scythe {

/// Gives \p PTX with a plain load and a conversion for each such load.
std::string splitSignedByteLoads(llvm::StringRef PTX);

} // namespace scythe

#endif
