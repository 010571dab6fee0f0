//===- RemoveTrapsAndHints.cpp - Intrinsics that compute nothing ----------===//

#include "SPIRVLegalize.h"

#include "scythe/IR/Kernel.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace scythe;

static bool isTrap(const Instruction &I) {
  return match(&I, m_Intrinsic<Intrinsic::trap>()) ||
         match(&I, m_Intrinsic<Intrinsic::ubsantrap>());
}

void spirv::returnAtTraps(Function &F) {
  if (!isKernel(F))
    return;
  for (BasicBlock &Block : F) {
    auto Trap = find_if(Block, isTrap);
    if (Trap == Block.end())
      continue;
    changeToUnreachable(&*Trap);
    Block.back().eraseFromParent();
    ReturnInst::Create(F.getContext(), &Block);
  }
}

static bool isHint(const IntrinsicInst &I) {
  if (const auto *Transfer = dyn_cast<MemIntrinsic>(&I))
    return match(Transfer->getLength(), m_Zero());
  // SPIR-V can state a plain condition.
  if (isa<AssumeInst>(I))
    return I.hasOperandBundles();
  return I.isAssumeLikeIntrinsic() ||
         is_contained({Intrinsic::annotation, Intrinsic::debugtrap,
                       Intrinsic::launder_invariant_group, Intrinsic::prefetch,
                       Intrinsic::strip_invariant_group},
                      I.getIntrinsicID());
}

void spirv::dropHints(Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    auto *Call = dyn_cast<IntrinsicInst>(&I);
    if (!Call || !isHint(*Call))
      continue;
    // A hint with a result returns its first argument, or a token for another.
    if (!Call->use_empty())
      Call->replaceAllUsesWith(Call->getOperand(0)->getType() == Call->getType()
                                   ? Call->getOperand(0)
                                   : PoisonValue::get(Call->getType()));
    Call->eraseFromParent();
  }
}
