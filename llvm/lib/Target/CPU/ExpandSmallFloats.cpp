//===- ExpandSmallFloats.cpp - Convert bfloat and half in line ------------===//

#include "ExpandSmallFloats.h"

#include "../SmallFloats.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace scythe;

/// Null if \p Cast can stay. F16C converts between half and float.
static Value *expandCast(Instruction &Cast) {
  Value *X = Cast.getOperand(0);
  Type *From = X->getType()->getScalarType();
  Type *To = Cast.getType()->getScalarType();
  IRBuilder<> B(&Cast);
  if (!From->isHalfTy() && !To->isHalfTy())
    return nullptr;

  Attribute Features = Cast.getFunction()->getFnAttribute("target-features");
  bool HasF16C = Features.getValueAsString().contains("+f16c");
  if (From->isHalfTy())
    return HasF16C ? nullptr : B.CreateFPExt(extendHalf(B, X), Cast.getType());
  return HasF16C ? B.CreateFPTrunc(roundToOddFloat(B, X), Cast.getType())
                 : roundToHalf(B, X);
}

/// The code generator would do this too, but with the library's conversions.
static Value *fuseAsDouble(IntrinsicInst &Call) {
  IRBuilder<> B(&Call);
  auto Operand = [&](unsigned Index) {
    return B.CreateFPExt(Call.getArgOperand(Index),
                         Call.getType()->getWithNewType(B.getDoubleTy()));
  };
  Value *Left = Operand(0);
  Value *Product = B.CreateFMul(Left, Operand(1));
  return B.CreateFPTrunc(B.CreateFAdd(Product, Operand(2)), Call.getType());
}

static void replace(Instruction &I, Value *Replacement) {
  if (!Replacement)
    return;
  I.replaceAllUsesWith(Replacement);
  I.eraseFromParent();
}

void cpu::expandSmallFloats(Module &M) {
  for (Function &F : M) {
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      auto *Call = dyn_cast<IntrinsicInst>(&I);
      auto IsOfHalf = [&](Intrinsic::ID ID) {
        return Call && Call->getIntrinsicID() == ID &&
               Call->getType()->getScalarType()->isHalfTy();
      };
      if (IsOfHalf(Intrinsic::fma))
        replace(I, fuseAsDouble(*Call));
      // With AVX-512, LLVM 22 takes a vector of ldexp's exponents for floats.
      else if (IRBuilder<> B(&I);
               IsOfHalf(Intrinsic::ldexp) || computesWith(I, Type::BFloatTyID))
        replace(I, computeAsFloat(B, I));
    }
    for (Instruction &I : make_early_inc_range(instructions(F)))
      if (isa<FPExtInst, FPTruncInst>(I))
        replace(I, expandCast(I));
  }
}
