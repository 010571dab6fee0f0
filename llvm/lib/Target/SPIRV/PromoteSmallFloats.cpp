//===- PromoteSmallFloats.cpp - Compute with bfloat and half as float -----===//
//
// A bfloat is the upper half of a float, and is kept in an i16. SPIR-V has
// half, but the maths library is called only for float and double.
//
//===----------------------------------------------------------------------===//

#include "../SmallFloats.h"
#include "SPIRVLegalize.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace scythe;
using namespace scythe::spirv;

static Value *promote(IRBuilderBase &B, Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  // As a float, a half would be rounded twice, or no longer be subnormal.
  bool KeepsHalf = !Call || is_contained({Intrinsic::fma, Intrinsic::fmuladd,
                                          Intrinsic::is_fpclass},
                                         Call->getIntrinsicID());
  return computesWith(I, Type::BFloatTyID) ||
                 (computesWith(I, Type::HalfTyID) && !KeepsHalf)
             ? computeAsFloat(B, I)
             : nullptr;
}

void spirv::promoteSmallFloats(Function &F) {
  rewriteInstructions(F, promote);

  // What is left only moves a bfloat's bits, and does the same to an i16.
  Type *Bits = Type::getInt16Ty(F.getContext());
  for (Instruction &I : instructions(F)) {
    for (Use &Operand : I.operands())
      if (isa<Constant>(Operand) && Operand->getType()->isBFloatTy())
        Operand = ConstantExpr::getBitCast(cast<Constant>(Operand), Bits);
    if (!I.getType()->isBFloatTy())
      continue;
    if (isa<FPMathOperator>(I))
      I.copyFastMathFlags(FastMathFlags());
    I.mutateType(Bits);
  }
}
