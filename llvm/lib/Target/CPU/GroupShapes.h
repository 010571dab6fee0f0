//===- GroupShapes.h - What a group's work-items share ----------*- C++ -*-===//

#ifndef SCYTHE_TARGET_CPU_GROUPSHAPES_H
#define SCYTHE_TARGET_CPU_GROUPSHAPES_H

#include "Vectorizer/Shapes.h"

namespace scythe::cpu {

/// What a work-item function shows while it is whole, and its regions do not.
struct GroupShapes {
  /// Among neighbours in a row. The values that are missing vary.
  ShapeMap InRow = ShapeMap();
  /// All work-items reach each barrier, or none does.
  bool BarriersConverge = false;
};

/// \p Item still has its barriers. Its loops are brought into canonical form.
GroupShapes findGroupShapes(llvm::Function &Item);

/// Puts a barrier before code that must run in order, wherever the whole group
/// gets there, so that the code before it need not.
void isolateInOrderCode(llvm::Function &Item);

} // namespace scythe::cpu

#endif
