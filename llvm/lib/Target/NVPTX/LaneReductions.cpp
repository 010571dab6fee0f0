//===- LaneReductions.cpp - Keep redux.sync from a predicate --------------===//

#include "LaneReductions.h"

#include "scythe/Format/KernelABI.h"
#include "scythe/IR/Loops.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsNVPTX.h"

using namespace llvm;
using namespace scythe;

/// Indexed by Collective::Operation.
static constexpr Intrinsic::ID Reductions[] = {
    Intrinsic::nvvm_redux_sync_add,  Intrinsic::nvvm_redux_sync_and,
    Intrinsic::nvvm_redux_sync_or,   Intrinsic::nvvm_redux_sync_xor,
    Intrinsic::nvvm_redux_sync_min,  Intrinsic::nvvm_redux_sync_max,
    Intrinsic::nvvm_redux_sync_umin, Intrinsic::nvvm_redux_sync_umax};

Value *scythe::emitLaneReduction(IRBuilderBase &B, const Collective &What,
                                 Value *V, Value *Mask) {
  return B.CreateIntrinsic(Reductions[What.Operation], {V, Mask});
}

static void wrapInLoop(Instruction &Reduction) {
  // The CPU's level is a zero that ptxas cannot see.
  IRBuilder<> B(&Reduction);
  Value *Zero = B.CreateLoad(
      B.getInt32Ty(), B.CreateConstInBoundsGEP1_64(
                          B.getInt8Ty(), Reduction.getFunction()->getArg(0),
                          offsetof(format::LaunchHeader, Level)));
  BasicBlock *Loop = Reduction.getParent()->splitBasicBlock(&Reduction, "once");
  BasicBlock *Rest = Loop->splitBasicBlock(Reduction.getNextNode());
  Loop->getTerminator()->eraseFromParent();
  B.SetInsertPoint(Loop);
  forbidUnrolling(*B.CreateCondBr(
      B.CreateIsNotNull(B.CreateAnd(&Reduction, Zero)), Loop, Rest));
}

void scythe::shieldLaneReductions(Function &Entry) {
  SmallVector<Instruction *> Found;
  for (Instruction &I : instructions(Entry))
    if (const auto *Call = dyn_cast<IntrinsicInst>(&I);
        Call && is_contained(Reductions, Call->getIntrinsicID()))
      Found.push_back(&I);
  for (Instruction *Reduction : Found) {
    if (Reduction->use_empty())
      Reduction->eraseFromParent();
    else if (!Reduction->getParent()->isEntryBlock())
      wrapInLoop(*Reduction);
  }
}
