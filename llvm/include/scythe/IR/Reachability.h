//===- Reachability.h - What a kernel uses ----------------------*- C++ -*-===//

#ifndef SCYTHE_IR_REACHABILITY_H
#define SCYTHE_IR_REACHABILITY_H

#include "llvm/ADT/MapVector.h"

namespace llvm {
class Function;
class GlobalValue;
} // namespace llvm

namespace scythe {

/// Each global that \p Root reaches through calls, addresses and initialisers,
/// nearest first, with the function through which it was reached.
llvm::MapVector<llvm::GlobalValue *, llvm::Function *>
reachableFrom(llvm::Function &Root);

} // namespace scythe

#endif
