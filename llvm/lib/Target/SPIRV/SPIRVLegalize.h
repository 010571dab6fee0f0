//===- SPIRVLegalize.h - IR that LLVM's SPIR-V target can take --*- C++ -*-===//
//
// That code generator aborts on some ordinary IR, and gets some wrong without a
// word. These run after the optimiser, which makes such IR by itself.
//
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_TARGET_SPIRV_SPIRVLEGALIZE_H
#define SCYTHE_TARGET_SPIRV_SPIRVLEGALIZE_H

#include "llvm/Support/Error.h"

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace scythe::spirv {

/// Leaves nothing undefined in a constant, as its padding is.
llvm::Error legalizeInitializers(llvm::Module &M);

/// Rewrites intrinsics and switches on a bool, and drops hints.
llvm::Error expandOperations(llvm::Function &F);

/// Leaves no struct or array value in a phi, select, load or store.
void splitAggregates(llvm::Function &F);

/// Leaves only integers of 1, 8, 16, 32 and 64 bits. The code generator would
/// widen the others without masking them.
llvm::Error widenOddIntegers(llvm::Function &F);

/// Leaves no zero extension of a truncated value, except to 64 bits. The code
/// generator would mask the wider source without converting it.
void separateCasts(llvm::Function &F);

} // namespace scythe::spirv

#endif
