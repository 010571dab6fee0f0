//===- CPUPasses.h - Steps of the CPU's back end, alone ---------*- C++ -*-===//

#ifndef SCYTHE_TARGET_CPUPASSES_H
#define SCYTHE_TARGET_CPUPASSES_H

#include "scythe/Transforms/Passes.h"

namespace scythe {

/// Replaces each function that has a "scythe-counting" parameter by its form
/// for many lanes, where that is possible and pays.
llvm::Error vectorizeFunctions(llvm::Module &M, const Backend &Target);

} // namespace scythe

#endif
