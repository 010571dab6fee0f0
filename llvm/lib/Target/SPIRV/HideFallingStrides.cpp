//===- HideFallingStrides.cpp - No index that plainly falls in strides ----===//
//
// Intel's CPU driver can forget to advance `(n - 1 - i) * 5` from one vector of
// work-items to the next. It gathers such elements anyway, so little is lost if
// it cannot see the pattern.
//
//===----------------------------------------------------------------------===//

#include "SPIRVBuiltins.h"
#include "SPIRVLegalize.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace scythe;

static constexpr unsigned MaxDepth = 12;

/// Finds the uses at which a value that follows an id has both been multiplied
/// and begun to fall.
static void findFallingStrides(Value &V, bool Falls, bool IsScaled,
                               unsigned Depth, SetVector<Use *> &Found) {
  if (Depth == MaxDepth || !V.getType()->isIntegerTy())
    return;
  for (Use &U : V.uses()) {
    User *Next = U.getUser();
    const APInt *Factor = nullptr;
    bool Scales = match(Next, m_Mul(m_Value(), m_APInt(Factor)));
    bool Subtracts = match(Next, m_Sub(m_Value(), m_Value()));
    bool Turns = (Scales && Factor->isNegative()) ||
                 (Subtracts && U.getOperandNo() == 1) ||
                 match(Next, m_Not(m_Value()));
    if (Falls != Turns && (IsScaled || Scales))
      Found.insert(&U);
    else if (Scales || Subtracts || Turns || isa<CastInst>(Next) ||
             match(Next, m_AddLike(m_Value(), m_Value())))
      findFallingStrides(*Next, Falls != Turns, IsScaled || Scales, Depth + 1,
                         Found);
  }
}

void spirv::hideFallingStrides(Function &F) {
  SetVector<Use *> Found;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallInst>(&I); Call && isWorkItemID(*Call))
      findFallingStrides(I, false, false, 0, Found);
  for (Use *U : Found) {
    IRBuilder<> B(cast<Instruction>(U->getUser()));
    U->set(B.CreateXor(*U, B.CreateTrunc(emitHiddenZero(B), (*U)->getType())));
  }
}
