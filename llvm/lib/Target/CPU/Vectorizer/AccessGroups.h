//===- AccessGroups.h - Accesses that share a block of memory ---*- C++ -*-===//

#ifndef SCYTHE_TARGET_CPU_VECTORIZER_ACCESSGROUPS_H
#define SCYTHE_TARGET_CPU_VECTORIZER_ACCESSGROUPS_H

#include "Shapes.h"

#include <deque>

namespace scythe::cpu {

/// Loads, or stores, of the fields of a record that each lane has next to its
/// neighbour's. An array of numbers has records of one field.
struct AccessGroup {
  /// Null for a field that is left alone. The first is not.
  llvm::SmallVector<llvm::Instruction *, 4> Fields;
  /// Where all of them may be done: the first load, or the last store.
  llvm::Instruction *Leader;
  /// The first lane has the last record.
  bool IsReversed;

  bool hasGaps() const { return llvm::is_contained(Fields, nullptr); }
};

class AccessGroups {
public:
  explicit AccessGroups(const Shapes &Known);

  /// Null if the lanes of \p Access are not so near to each other.
  const AccessGroup *of(const llvm::Instruction &Access) const {
    return Memberships.lookup(&Access);
  }

private:
  void groupWithin(llvm::BasicBlock &Block, const Shapes &Known);

  std::deque<AccessGroup> Groups;
  llvm::DenseMap<const llvm::Instruction *, AccessGroup *> Memberships;
};

} // namespace scythe::cpu

#endif
