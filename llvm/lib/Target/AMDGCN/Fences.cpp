//===- Fences.cpp - AMD's scopes of synchronisation -----------------------===//

#include "Fences.h"

#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace scythe;

/// Indexed by MemoryScope, so each includes those before it.
static constexpr StringLiteral ScopeNames[] = {"singlethread", "wavefront",
                                               "workgroup", "agent", ""};

StringRef scythe::amdgcnSyncScope(MemoryScope Scope) {
  return ScopeNames[static_cast<unsigned>(Scope)];
}

/// None for the scopes of one address space, which ROCm's libraries use.
static std::optional<MemoryScope> scopeOf(const FenceInst &Fence) {
  const StringLiteral *Found = find(
      ScopeNames, Fence.getContext().getSyncScopeName(Fence.getSyncScopeID()));
  if (Found == std::end(ScopeNames))
    return std::nullopt;
  return static_cast<MemoryScope>(Found - ScopeNames);
}

static bool covers(const Instruction *Neighbour, const FenceInst &Fence) {
  const auto *Other = dyn_cast_if_present<FenceInst>(Neighbour);
  // Metadata can confine a fence to some address spaces.
  if (!Other || Other->hasMetadata(LLVMContext::MD_mmra))
    return false;
  std::optional<MemoryScope> Outer = scopeOf(*Other), Inner = scopeOf(Fence);
  return Outer && Inner && *Outer >= *Inner &&
         isAtLeastOrStrongerThan(Other->getOrdering(), Fence.getOrdering());
}

void scythe::dropCoveredFences(Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (auto *Fence = dyn_cast<FenceInst>(&I))
      if (covers(I.getPrevNode(), *Fence) || covers(I.getNextNode(), *Fence))
        I.eraseFromParent();
}
