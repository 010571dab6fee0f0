//===- Lockstep.h - Work-items that share a thread --------------*- C++ -*-===//
//
// The work-items of a range kernel are independent, so one thread may run a few
// of them together, an instruction at a time. This finds what they share, and
// where their paths part.
//
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_TRANSFORMS_TUNING_LOCKSTEP_H
#define SCYTHE_TRANSFORMS_TUNING_LOCKSTEP_H

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/Instructions.h"

#include <optional>

namespace llvm {
class PostDominatorTree;
} // namespace llvm

namespace scythe {

class Lockstep {
public:
  /// Where each work-item takes its own way, one after another. It has no loop,
  /// and only the Branch leads into it.
  struct Region {
    llvm::Instruction *Branch;
    llvm::BasicBlock *Join;
    /// Between the two.
    llvm::SmallSetVector<llvm::BasicBlock *, 8> Blocks;
  };

  /// For work-items whose ids differ along \p Axis alone. None if \p Kernel has
  /// an atomic, a fence, a volatile access, a private array, a call or a loop
  /// that they may leave at different times.
  static std::optional<Lockstep> of(llvm::Function &Kernel, unsigned Axis);

  /// The calls that give the id along the axis.
  llvm::ArrayRef<llvm::Instruction *> ids() const { return IDs; }
  /// Whether each work-item needs its own copy. A load from an address that
  /// they share does not: they would race if its value differed.
  bool varies(const llvm::Value *V) const { return Varying.contains(V); }
  llvm::ArrayRef<Region> regions() const { return Regions; }
  bool isInRegion(const llvm::BasicBlock *Block) const {
    return Apart.contains(Block);
  }
  /// Branches on ids alone, as at a boundary, that come before any store. The
  /// work-items mostly agree at these, and can start again if they do not.
  llvm::ArrayRef<llvm::Instruction *> guards() const { return Guards; }

private:
  Lockstep() = default;

  bool findIDs(llvm::Function &Kernel, unsigned Axis);
  bool findRegions(llvm::Function &Kernel);
  void propagate(llvm::Instruction &I);
  bool addRegion(llvm::Instruction &Branch,
                 const llvm::PostDominatorTree &Joins);

  llvm::SmallVector<llvm::Instruction *> IDs, Guards;
  llvm::SmallPtrSet<const llvm::Value *, 32> Varying;
  /// Those of the varying values that depend on more than ids.
  llvm::SmallPtrSet<const llvm::Value *, 32> FromData;
  llvm::SmallPtrSet<const llvm::BasicBlock *, 8> Apart;
  llvm::SmallVector<Region, 0> Regions;
};

} // namespace scythe

#endif
