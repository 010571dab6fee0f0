//===- StartStepsTogether.cpp - A little lock step for sub-groups ---------===//

#include "StartStepsTogether.h"

#include "scythe/IR/InOrder.h"
#include "scythe/IR/Primitives.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace scythe;

/// The first of the blocks that lead straight to \p Block.
static BasicBlock *startOfRun(BasicBlock *Block) {
  while (Block->getUniquePredecessor() &&
         Block->getUniquePredecessor()->getUniqueSuccessor())
    Block = Block->getUniquePredecessor();
  return Block;
}

static bool canRepeatWithout(BasicBlock *Block, BasicBlock *Avoided) {
  SmallVector<BasicBlock *> Next(successors(Block));
  SmallPtrSet<BasicBlock *, 1> Excluded = {Avoided};
  return isPotentiallyReachableFromMany(Next, Block, &Excluded);
}

/// A barrier would end such code early.
static bool endsInOrder(BasicBlock *Block) {
  SmallSetVector<BasicBlock *, 8> Earlier;
  Earlier.insert(Block);
  for (size_t Index = 0; Index != Earlier.size(); ++Index) {
    auto Backwards = reverse(*Earlier[Index]);
    auto Last = find_if(Backwards, [](const Instruction &I) {
      return startsInOrderCode(I) ||
             asWorkItemPrimitive(I) == WorkItemPrimitive::GroupBarrier;
    });
    if (Last == Backwards.end())
      Earlier.insert_range(predecessors(Earlier[Index]));
    else if (startsInOrderCode(*Last))
      return true;
  }
  return false;
}

void cpu::startStepsTogether(Function &Kernel) {
  if (callsTo(Kernel, WorkItemPrimitive::SubGroupBarrier).empty())
    return;
  // At -O0, group_barrier's own branches on its scope are still there.
  removeUnreachableBlocks(Kernel);
  DominatorTree Dominators(Kernel);
  PostDominatorTree PostDominators(Kernel);
  LoopInfo Loops(Dominators);
  SmallPtrSet<BasicBlock *, 8> Seen;
  for (CallInst *Barrier :
       callsTo(Kernel, WorkItemPrimitive::SubGroupBarrier)) {
    BasicBlock *Join = startOfRun(Barrier->getParent());
    if (!Join->hasNPredecessorsOrMore(2) || !Seen.insert(Join).second)
      continue;
    // A barrier is safe at the fork if each lane comes there exactly as often
    // as to the join.
    BasicBlock *Fork = Dominators[Join]->getIDom()->getBlock();
    if (PostDominators.dominates(Join, Fork) && Loops[Join] == Loops[Fork] &&
        !canRepeatWithout(Fork, Join) && !endsInOrder(Fork))
      Barrier->clone()->insertBefore(Fork->getTerminator()->getIterator());
  }
}
