//===- HideNegations.cpp - Negatives that may wrap ------------------------===//
//
// Intel's CPU driver takes the sign of `0 - x` from `x > 0`, which is wrong for
// the least integer. It can make that negation, or that shift, of other code,
// so each is hidden from it.
//
//===----------------------------------------------------------------------===//

#include "SPIRVBuiltins.h"
#include "SPIRVLegalize.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace scythe;

static bool spreadsSign(Instruction &I) {
  return match(
      &I,
      m_AShr(m_Value(), m_SpecificInt(I.getType()->getScalarSizeInBits() - 1)));
}

void spirv::hideNegations(Function &F, bool IsOptimized) {
  for (Instruction &I : instructions(F)) {
    // Unoptimised, a short is negated as an int, which the driver may narrow.
    bool MayWrap =
        match(&I, m_Neg(m_Value())) && (!IsOptimized || !I.hasNoSignedWrap());
    if (!MayWrap && !spreadsSign(I))
      continue;
    IRBuilder<> B(&I);
    Value *Zero = B.CreateTrunc(emitHiddenZero(B), I.getType());
    I.setOperand(0, MayWrap ? Zero : B.CreateXor(I.getOperand(0), Zero));
  }
}
