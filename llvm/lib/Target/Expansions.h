//===- Expansions.h - Intrinsics that code generators get wrong -*- C++ -*-===//

#ifndef SCYTHE_TARGET_EXPANSIONS_H
#define SCYTHE_TARGET_EXPANSIONS_H

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"

namespace scythe {

/// These give what replaces the call, in plain instructions.
llvm::Value *expandFunnelShift(llvm::IRBuilderBase &B, llvm::IntrinsicInst &I);
llvm::Value *expandPointerMask(llvm::IRBuilderBase &B, llvm::IntrinsicInst &I);

/// Expands the calls that a GPU's code generator would fail on. The optimiser
/// makes such calls by itself.
void expandForGPU(llvm::Module &M);

} // namespace scythe

#endif
