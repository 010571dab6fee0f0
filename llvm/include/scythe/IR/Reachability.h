//===- Reachability.h - What a kernel uses ----------------------*- C++ -*-===//

#ifndef SCYTHE_IR_REACHABILITY_H
#define SCYTHE_IR_REACHABILITY_H

#include "llvm/ADT/MapVector.h"

namespace llvm {
class GlobalValue;
class Instruction;
} // namespace llvm

namespace scythe {

/// Globals, nearest first, each with the instruction through which it was first
/// reached. The first is the root, which has none.
using Reach = llvm::MapVector<llvm::GlobalValue *, llvm::Instruction *>;

/// Follows calls, addresses and initialisers.
Reach reachableFrom(llvm::GlobalValue &Root);

} // namespace scythe

#endif
