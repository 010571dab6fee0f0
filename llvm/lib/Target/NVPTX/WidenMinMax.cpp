//===- WidenMinMax.cpp - No minimum or maximum of 16 bits -----------------===//

#include "WidenMinMax.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

void scythe::widenMinMax(Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    auto *Narrow = dyn_cast<MinMaxIntrinsic>(&I);
    // PTX keeps anything narrower in 16 bits too.
    if (!Narrow || !I.getType()->isIntegerTy() ||
        I.getType()->getIntegerBitWidth() > 16)
      continue;
    IRBuilder<> B(&I);
    Value *Left =
        B.CreateIntCast(Narrow->getLHS(), B.getInt32Ty(), Narrow->isSigned());
    Value *Right =
        B.CreateIntCast(Narrow->getRHS(), B.getInt32Ty(), Narrow->isSigned());
    Value *Wide =
        B.CreateBinaryIntrinsic(Narrow->getIntrinsicID(), Left, Right);
    I.replaceAllUsesWith(B.CreateTrunc(Wide, I.getType()));
    I.eraseFromParent();
  }
}
