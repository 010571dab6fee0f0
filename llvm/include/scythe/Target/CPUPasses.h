//===- CPUPasses.h - Steps of the CPU's back end, alone ---------*- C++ -*-===//

#ifndef SCYTHE_TARGET_CPUPASSES_H
#define SCYTHE_TARGET_CPUPASSES_H

#include "llvm/Support/Error.h"

namespace llvm {
class Module;
} // namespace llvm

namespace scythe {

class Backend;

/// Replaces each function that has a "scythe-counting" parameter by its form
/// for many lanes, where that is possible and pays.
llvm::Error vectorizeFunctions(llvm::Module &M, const Backend &Target);

} // namespace scythe

#endif
