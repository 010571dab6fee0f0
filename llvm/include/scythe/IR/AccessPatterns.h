//===- AccessPatterns.h - How a range kernel uses memory --------*- C++ -*-===//
//
// Estimates, for kernels whose primitives are inlined and not yet lowered.
//
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_IR_ACCESSPATTERNS_H
#define SCYTHE_IR_ACCESSPATTERNS_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"

#include <optional>

namespace llvm {
class BasicBlock;
class Function;
class Instruction;
class Value;
} // namespace llvm

namespace scythe {

/// Set if \p V is a load from the kernel's function object.
std::optional<uint64_t> offsetInObject(const llvm::Value &V);

llvm::SmallVector<llvm::BasicBlock *> blocksInLoops(llvm::Function &Kernel);

/// How far integers and addresses move between neighbours along axis 0.
class Strides {
public:
  explicit Strides(llvm::Function &Kernel);

  /// Saturates for a multiple of a variable. 0 for what depends on data.
  uint64_t of(const llvm::Value *V) const { return Known.lookup(V); }

private:
  uint64_t infer(const llvm::Instruction &I) const;

  llvm::DenseMap<const llvm::Value *, uint64_t> Known;
};

/// Whether a loop loads through an index that it has loaded.
bool gathersInALoop(llvm::Function &Kernel);

} // namespace scythe

#endif
