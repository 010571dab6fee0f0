//===- UnrollFilledArrays.cpp - Small private arrays become values --------===//
//
// Hiding a fill (HidePrivateFills.cpp) would cost most where the driver can
// unroll the array away and fold its constants, so that is done here first.
//
//===----------------------------------------------------------------------===//

#include "PrivateAccesses.h"
#include "SPIRVLegalize.h"

#include "scythe/Target/CodeGen.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace scythe;
using namespace scythe::spirv;

static constexpr uint64_t MaxUnrolledInstructions = 2000;
/// The driver keeps a place for each value that outlives a barrier, so a large
/// array that is taken apart would shrink the largest work-group.
static constexpr uint64_t MaxUnrolledBytes = 256;

/// The loops whose counters decide the addresses. Empty if anything else does.
static SmallSetVector<Loop *, 4> countingLoops(ArrayRef<Access> Accesses,
                                               LoopInfo &Loops,
                                               ScalarEvolution &Evolution) {
  SmallSetVector<Loop *, 4> Counting;
  auto IsUnknown = [&](const SCEV *Part) {
    if (const auto *Counter = dyn_cast<SCEVAddRecExpr>(Part))
      Counting.insert(Loops.getLoopFor(Counter->getLoop()->getHeader()));
    const auto *Leaf = dyn_cast<SCEVUnknown>(Part);
    return Leaf && !isa<AllocaInst>(Leaf->getValue()->stripPointerCasts());
  };
  for (const Access &A : Accesses)
    if (SCEVExprContains(Evolution.getSCEV(A.Address), IsUnknown))
      return {};
  return Counting;
}

/// Whether \p Counting, taken together, are short enough to write out.
static bool canUnroll(ArrayRef<Loop *> Counting, ScalarEvolution &Evolution) {
  uint64_t Instructions = 0;
  for (const Loop *L : Counting) {
    if (!Evolution.getSmallConstantTripCount(L) ||
        hasUnrollTransformation(L) & TM_Disable)
      return false;
    uint64_t Size = 0;
    for (const BasicBlock *Block : L->blocks())
      Size += Block->size();
    for (const Loop *Outer : Counting)
      if (Outer->contains(L))
        Size = SaturatingMultiply<uint64_t>(
            Size, Evolution.getSmallConstantTripCount(Outer));
    Instructions = SaturatingAdd(Instructions, Size);
  }
  return Instructions <= MaxUnrolledInstructions;
}

void spirv::unrollFilledArrays(Function &F, const Backend &Target) {
  DominatorTree Tree(F);
  LoopInfo Loops(Tree);
  TargetLibraryInfoImpl NoLibrary(F.getParent()->getTargetTriple());
  TargetLibraryInfo Library(NoLibrary);
  AssumptionCache Assumptions(F);
  ScalarEvolution Evolution(F, Library, Assumptions, Tree, Loops);
  bool Unrolls = false;
  for (const auto &[Variable, Accesses] : findAccesses(F)) {
    std::optional<TypeSize> Size =
        Variable->getAllocationSize(F.getDataLayout());
    if (!Size || *Size > MaxUnrolledBytes || none_of(Accesses, isFill))
      continue;
    auto Counting = countingLoops(Accesses, Loops, Evolution);
    if (!canUnroll(Counting.getArrayRef(), Evolution))
      continue;
    for (Loop *L : Counting)
      addStringMetadataToLoop(L, "llvm.loop.unroll.full", 1);
    Unrolls |= !Counting.empty();
  }
  if (Unrolls)
    runFunctionPasses(&F, Target,
                      "loop(loop-unroll-full),instsimplify,sroa,instsimplify,"
                      "simplifycfg");
}
