//===- GroupShapes.cpp - What a group's work-items share ------------------===//

#include "GroupShapes.h"

#include "WorkItemFunction.h"

#include "scythe/IR/InOrder.h"
#include "scythe/IR/Primitives.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace scythe;
using namespace scythe::cpu;

static bool isGroupBarrier(const Instruction &I) {
  return asWorkItemPrimitive(I) == WorkItemPrimitive::GroupBarrier;
}

/// Whether \p I may order one work-item's store before another's load, between
/// two of the group's barriers.
static bool maySynchronize(const Instruction &I) {
  if (isa<CallBase>(I))
    return I.mayWriteToMemory() && !isa<IntrinsicInst>(I) &&
           !isGroupBarrier(I) && !cast<CallBase>(I).doesNotReturn();
  return startsInOrderCode(I) ||
         ((I.isAtomic() || I.isVolatile()) && !I.use_empty());
}

/// Otherwise, work-items that load from one address get one value, or race.
static ShapeMap unreliableLoads(Function &Item) {
  ShapeMap Loads;
  if (any_of(instructions(Item), maySynchronize))
    for (Instruction &I : instructions(Item))
      if (auto *Load = dyn_cast<LoadInst>(&I); Load && !readsLaunch(*Load))
        Loads[Load] = Shape::varying();
  return Loads;
}

GroupShapes cpu::findGroupShapes(Function &Item) {
  DominatorTree Tree(Item);
  LoopInfo Loops(Tree);
  for (Loop *L : to_vector(Loops))
    simplifyLoop(L, &Tree, &Loops, nullptr, nullptr, nullptr, false);
  for (Loop *L : Loops)
    formLCSSARecursively(*L, Tree, &Loops, nullptr);
  if (!Schedule::isPossible(Item, Loops))
    return {};

  ShapeMap Given = unreliableLoads(Item);
  for (unsigned Index : {LocalIDParameter, LinearLocalIDParameter})
    Given[Item.getArg(Index)] = Shape::linear(1);
  Shapes InRow(Item, Loops, Given);
  for (unsigned Index : seq<unsigned>(LocalIDParameter, RegionParameter))
    Given[Item.getArg(Index)] = Shape::varying();
  Shapes InGroup(Item, Loops, Given);

  GroupShapes Found;
  Found.BarriersConverge = true;
  const Schedule &Order = InGroup.schedule();
  for (Instruction &I : instructions(Item)) {
    Found.InRow[&I] = InRow.of(&I);
    if (asWorkItemPrimitive(I))
      Found.BarriersConverge &= Order.isConverged(Order.stepOf(I.getParent()));
  }
  return Found;
}

void cpu::isolateInOrderCode(Function &Item) {
  DominatorTree Tree(Item);
  PostDominatorTree PostTree(Item);
  LoopInfo Loops(Tree);
  ReversePostOrderTraversal<const Function *> Blocks(&Item);
  if (containsIrreducibleCFG<const BasicBlock *>(Blocks, Loops))
    return;
  SmallVector<Instruction *> Barriers;
  for (Instruction &I : instructions(Item))
    if (isGroupBarrier(I))
      Barriers.push_back(&I);
  for (Instruction &Start : instructions(Item)) {
    auto AlwaysFollows = [&](const Instruction *Barrier) {
      return Tree.dominates(&Start, Barrier) &&
             PostTree.dominates(Barrier, &Start) &&
             Loops.getLoopFor(Start.getParent()) ==
                 Loops.getLoopFor(Barrier->getParent());
    };
    if (startsInOrderCode(Start) && any_of(Barriers, AlwaysFollows)) {
      IRBuilder<> B(&Start);
      emitPrimitive(B, WorkItemPrimitive::GroupBarrier, B.getVoidTy());
    }
  }
}
