//===- Fences.h - AMD's scopes of synchronisation ---------------*- C++ -*-===//

#ifndef SCYTHE_TARGET_AMDGCN_FENCES_H
#define SCYTHE_TARGET_AMDGCN_FENCES_H

#include "scythe/IR/Primitives.h"

namespace scythe {

llvm::StringRef amdgcnSyncScope(MemoryScope Scope);

/// Erases each fence that stands next to one at least as strong and as wide. A
/// barrier with a wider scope than its group has such pairs, and the code
/// generator would invalidate a cache for both.
void dropCoveredFences(llvm::Function &F);

} // namespace scythe

#endif
