//===- IrreducibleLoops.h - One way into each loop --------------*- C++ -*-===//
//
// Where lanes enter a loop at different blocks, ptxas 13.0 may still keep its
// counter in a register that the whole warp shares. Each part of the warp then
// steps it, and the loop ends early or never.
//
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_TARGET_NVPTX_IRREDUCIBLELOOPS_H
#define SCYTHE_TARGET_NVPTX_IRREDUCIBLELOOPS_H

#include "llvm/IR/Function.h"

namespace scythe {

class Backend;

/// After the optimiser, which can make such loops of others.
void fixIrreducibleLoops(llvm::Function &F, const Backend &Target);

/// The ID of a pass of the code generator that would undo that.
const void *passThatAddsLoopEntries();

} // namespace scythe

#endif
