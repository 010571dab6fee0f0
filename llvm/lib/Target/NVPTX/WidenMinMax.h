//===- WidenMinMax.h - No minimum or maximum of 16 bits ---------*- C++ -*-===//
//
// From sm_90, ptxas 13.0 computes one as a pair of halves, and may take a later
// comparison from the half that holds nothing. A driver can compile any PTX for
// such a GPU, and the older ones compute in 32 bits anyway.
//
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_TARGET_NVPTX_WIDENMINMAX_H
#define SCYTHE_TARGET_NVPTX_WIDENMINMAX_H

#include "llvm/IR/Function.h"

namespace scythe {

/// After the optimiser, which would narrow them again.
void widenMinMax(llvm::Function &F);

} // namespace scythe

#endif
