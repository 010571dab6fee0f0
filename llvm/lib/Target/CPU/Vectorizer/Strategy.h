//===- Strategy.h - How to widen each instruction, and whether --*- C++ -*-===//

#ifndef SCYTHE_TARGET_CPU_VECTORIZER_STRATEGY_H
#define SCYTHE_TARGET_CPU_VECTORIZER_STRATEGY_H

#include "AccessGroups.h"
#include "Vectorizer.h"

namespace scythe::cpu {

enum class Method : uint8_t {
  Impossible,
  /// The scalar instruction serves all lanes.
  Once,
  /// The same operation, on vectors.
  Widen,
  /// A load or a store.
  Access,
  /// A call to the library of vector maths.
  Library,
  /// The scalar instruction, in a loop over the active lanes.
  EachLane,
};

/// Processors have no vector instruction that divides integers.
bool isDivisionByDouble(const llvm::Instruction &I);

class Strategy {
public:
  Strategy(const Shapes &Known, const VectorUnit &Unit)
      : Known(Known), Unit(Unit), Groups(Known) {}

  /// Of an instruction that is not a phi, an alloca or a terminator.
  Method methodFor(const llvm::Instruction &I) const;

  /// Null unless one access to a block of memory serves \p Access well.
  const AccessGroup *groupOf(const llvm::Instruction &Access) const;
  /// Those are the ones that any level can mask and gather.
  static bool hasWideElements(const llvm::Instruction &Access);
  /// For all lanes.
  uint64_t bytesFor(const llvm::AllocaInst &Variable) const;

  bool isPossible() const;
  /// \p Contiguous has the loops that LLVM can vectorise as they are.
  bool pays(llvm::ArrayRef<const llvm::Loop *> Contiguous) const;
  /// Whether a loop or a chain of maths would wait on its own results, with
  /// registers to spare.
  bool gainsFromMoreLanes() const;

  const Shapes &Known;
  VectorUnit Unit;

private:
  Method methodForCall(const llvm::CallInst &Call) const;
  bool hasVectorTypes(const llvm::Instruction &I) const;
  double registersFor(llvm::Type *Ty) const;
  double costOfAccess(const llvm::Instruction &Access) const;
  double vectorCost(const llvm::Instruction &I) const;

  AccessGroups Groups;
};

} // namespace scythe::cpu

#endif
