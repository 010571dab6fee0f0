//===- Unrolling.cpp - Loops of unknown length ----------------------------===//

#include "Unrolling.h"

#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"
#include "llvm/Transforms/Utils/UnrollLoop.h"

using namespace llvm;
using namespace scythe;

static constexpr char Deferred[] = "llvm.loop.unroll.runtime.disable";
static constexpr unsigned UsualCount = 4;
static constexpr unsigned MaxCount = 16;
static constexpr unsigned MaxUnrolledInstructions = 256;

void scythe::deferUnrolling(Function &Entry) {
  DominatorTree Dominators(Entry);
  LoopInfo Loops(Dominators);
  for (Loop *L : Loops.getLoopsInPreorder())
    if (hasUnrollTransformation(L) == TM_Unspecified)
      addStringMetadataToLoop(L, Deferred, 1);
}

/// Such a loop is often short, and ends apart in each lane.
static bool hasLengthFromData(const Loop &L, ScalarEvolution &Evolution) {
  const SCEV *Length = Evolution.getBackedgeTakenCount(&L);
  return isa<SCEVCouldNotCompute>(Length) ||
         SCEVExprContains(Length, [](const SCEV *Part) {
           const auto *Leaf = dyn_cast<SCEVUnknown>(Part);
           const auto *Load =
               Leaf ? dyn_cast<LoadInst>(Leaf->getValue()) : nullptr;
           return Load && !isa<Argument>(
                              getUnderlyingObject(Load->getPointerOperand()));
         });
}

/// A power of two, or 0.
static unsigned chooseCount(const Loop &L, ScalarEvolution &Evolution) {
  if (!L.isInnermost() || !findOptionMDForLoop(&L, Deferred) ||
      hasUnrollTransformation(&L) != TM_Unspecified)
    return 0;
  unsigned Instructions = 0;
  for (const BasicBlock *Block : L.blocks()) {
    Instructions += Block->sizeWithoutDebug();
    for (const Instruction &I : *Block)
      if (const auto *Call = dyn_cast<CallInst>(&I);
          Call && (Call->isConvergent() || !isa<IntrinsicInst>(Call)))
        return 0;
  }
  // Loads behind branches overlap no more for being repeated.
  bool GainsFromMore =
      L.getNumBlocks() == 1 && !hasLengthFromData(L, Evolution);
  unsigned Count = std::min(MaxUnrolledInstructions / Instructions,
                            GainsFromMore ? MaxCount : UsualCount);
  if (unsigned MostIterations = Evolution.getSmallConstantMaxTripCount(&L))
    Count = std::min(Count, MostIterations / 2);
  return bit_floor(Count);
}

bool scythe::unrollDeferredLoops(Function &Entry,
                                 const TargetMachine &Machine) {
  DominatorTree Dominators(Entry);
  LoopInfo Loops(Dominators);
  TargetTransformInfo Costs = Machine.getTargetTransformInfo(Entry);
  AssumptionCache Assumptions(Entry);
  TargetLibraryInfoImpl NoLibrary(Machine.getTargetTriple());
  TargetLibraryInfo Library(NoLibrary);
  ScalarEvolution Evolution(Entry, Library, Assumptions, Dominators, Loops);

  // Returns the loop over what remains, if there is one.
  auto Unroll = [&](Loop &L, unsigned Count) {
    simplifyLoop(&L, &Dominators, &Loops, &Evolution, &Assumptions, nullptr,
                 /*PreserveLCSSA=*/false);
    formLCSSARecursively(*L.getOutermostLoop(), Dominators, &Loops, &Evolution);
    UnrollLoopOptions Options = {};
    Options.Count = Count;
    Options.Runtime = true;
    Options.SCEVExpansionBudget = SCEVCheapExpansionBudget;
    Loop *Remainder = nullptr;
    UnrollLoop(&L, Options, &Loops, &Evolution, &Dominators, &Assumptions,
               &Costs, nullptr, /*PreserveLCSSA=*/true, &Remainder);
    return Remainder;
  };

  bool HasChanged = false;
  for (Loop *L : Loops.getLoopsInPreorder()) {
    unsigned Count = chooseCount(*L, Evolution);
    if (Count < 2)
      continue;
    if (Loop *Remainder = Unroll(*L, Count); Remainder && Count > UsualCount)
      Unroll(*Remainder, UsualCount);
    HasChanged = true;
  }
  return HasChanged;
}
