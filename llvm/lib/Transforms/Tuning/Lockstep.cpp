//===- Lockstep.cpp - Work-items that share a thread ----------------------===//

#include "Lockstep.h"

#include "scythe/IR/MathFunctions.h"
#include "scythe/IR/Primitives.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace scythe;

using P = WorkItemPrimitive;

/// Whether it only computes its result. Devices have no errno.
static bool isPureCall(const CallInst &Call) {
  const Function *Callee = Call.getCalledFunction();
  if (!Callee)
    return false;
  if (std::optional<P> Primitive = asWorkItemPrimitive(*Callee))
    return is_contained(
        {P::GlobalID, P::GlobalSize, P::GlobalOffset, P::KernelObject},
        *Primitive);
  if (asMathFunction(*Callee))
    return none_of(Call.args(),
                   [](Value *Arg) { return Arg->getType()->isPointerTy(); });
  // A target's own may tell threads apart.
  const auto *Generic = dyn_cast<IntrinsicInst>(&Call);
  return Generic && !Callee->isTargetIntrinsic() &&
         (Generic->isAssumeLikeIntrinsic() || Callee->isSpeculatable());
}

static bool writesMemory(const Instruction &I) {
  return isa<StoreInst, MemIntrinsic>(I);
}

static bool canInterleave(const Instruction &I) {
  if (I.isAtomic() || I.isVolatile() || isa<AllocaInst, VAArgInst>(I))
    return false;
  if (I.isTerminator())
    return isa<BranchInst, SwitchInst, ReturnInst>(I);
  const auto *Call = dyn_cast<CallInst>(&I);
  return !Call || writesMemory(I) || isPureCall(*Call);
}

/// The blocks by whose end something may have been stored.
static SmallPtrSet<BasicBlock *, 16> blocksPastAStore(Function &Kernel) {
  SmallPtrSet<BasicBlock *, 16> Past;
  for (BasicBlock &Block : Kernel)
    if (!Past.contains(&Block) && any_of(Block, writesMemory))
      Past.insert_range(depth_first(&Block));
  return Past;
}

bool Lockstep::findIDs(Function &Kernel, unsigned Axis) {
  for (CallInst *Call : callsTo(Kernel, P::GlobalID)) {
    const auto *Asked = dyn_cast<ConstantInt>(Call->getArgOperand(0));
    if (!Asked)
      return false;
    if (Asked->equalsInt(Axis))
      IDs.push_back(Call);
  }
  Varying.insert_range(IDs);
  return true;
}

void Lockstep::propagate(Instruction &I) {
  for (const Value *Operand : I.operands()) {
    if (!varies(Operand))
      continue;
    Varying.insert(&I);
    if (isa<LoadInst>(I) || FromData.contains(Operand))
      FromData.insert(&I);
  }
}

bool Lockstep::addRegion(Instruction &Branch, const PostDominatorTree &Joins) {
  BasicBlock *Head = Branch.getParent();
  Region Between = {&Branch, Joins.getNode(Head)->getIDom()->getBlock(), {}};
  if (!Between.Join)
    return false;
  df_iterator_default_set<BasicBlock *> Seen;
  Seen.insert(Between.Join);
  for (BasicBlock *Next : successors(Head))
    Between.Blocks.insert_range(depth_first_ext(Next, Seen));

  auto IsInside = [&](BasicBlock *Block) {
    return Block == Head || Between.Blocks.contains(Block);
  };
  for (BasicBlock *Block : Between.Blocks) {
    if (!all_of(predecessors(Block), IsInside))
      return false;
    Apart.insert(Block);
    Varying.insert_range(make_pointer_range(*Block));
  }
  for (PHINode &Phi : Between.Join->phis()) {
    Varying.insert(&Phi);
    FromData.insert(&Phi);
  }
  Regions.push_back(std::move(Between));
  return true;
}

bool Lockstep::findRegions(Function &Kernel) {
  PostDominatorTree Joins(Kernel);
  ReversePostOrderTraversal<Function *> Order(&Kernel);
  SmallPtrSet<BasicBlock *, 16> PastAStore = blocksPastAStore(Kernel);
  // Both sets only grow, and a loop may need another round.
  for (size_t Known = 0; Known != Varying.size() + FromData.size();) {
    Known = Varying.size() + FromData.size();
    Regions.clear();
    Guards.clear();
    Apart.clear();
    for (BasicBlock *Block : Order) {
      if (isInRegion(Block))
        continue;
      for (Instruction &I : *Block)
        propagate(I);
      Instruction *Branch = Block->getTerminator();
      if (!varies(Branch))
        continue;
      if (!PastAStore.contains(Block) && !FromData.contains(Branch))
        Guards.push_back(Branch);
      else if (!addRegion(*Branch, Joins))
        return false;
    }
  }

  SmallVector<std::pair<const BasicBlock *, const BasicBlock *>> BackEdges;
  FindFunctionBackedges(Kernel, BackEdges);
  return none_of(BackEdges, [&](auto Edge) { return isInRegion(Edge.second); });
}

std::optional<Lockstep> Lockstep::of(Function &Kernel, unsigned Axis) {
  Lockstep Result;
  if (all_of(instructions(Kernel), canInterleave) &&
      Result.findIDs(Kernel, Axis) && Result.findRegions(Kernel))
    return Result;
  return std::nullopt;
}
