//===- LaneReductions.h - Keep redux.sync from a predicate ------*- C++ -*-===//
//
// ptxas 13.0 may turn a branch round a redux.sync into a predicate. If that is
// in a uniform register, the instruction tests the ordinary register of the
// same number, and the wrong lanes take part. A loop is never predicated, so
// each such instruction gets one of its own, which runs once.
//
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_TARGET_NVPTX_LANEREDUCTIONS_H
#define SCYTHE_TARGET_NVPTX_LANEREDUCTIONS_H

#include "scythe/IR/Primitives.h"

namespace scythe {

/// For an integer operation on 32 bits, over the lanes of \p Mask.
llvm::Value *emitLaneReduction(llvm::IRBuilderBase &B, const Collective &What,
                               llvm::Value *V, llvm::Value *Mask);

/// After the optimiser.
void shieldLaneReductions(llvm::Function &Entry);

} // namespace scythe

#endif
