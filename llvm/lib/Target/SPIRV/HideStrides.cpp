//===- HideStrides.cpp - No value whose stride a driver would misread -----===//
//
// Intel's CPU driver advances `(n - 1 - i) * 5` and `k << i` wrongly from one
// vector of work-items to the next. Neither indexes adjacent elements, so
// little is lost if it cannot see the pattern.
//
//===----------------------------------------------------------------------===//

#include "SPIRVBuiltins.h"
#include "SPIRVLegalize.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"

#include <set>

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace scythe;

namespace {

/// Finds the uses at which a value that follows an id counts a shift, or has
/// both been multiplied and begun to fall. The driver may inline and unroll
/// more than we do, so values are followed through calls, loops and private
/// memory.
class StrideFinder {
public:
  SetVector<Use *> find(ArrayRef<Instruction *> IDs) {
    for (Instruction *ID : IDs)
      add(ID, {});
    while (!Work.empty()) {
      auto [V, How] = Work.pop_back_val();
      for (Use &U : V->uses())
        if (!followArithmetic(U, How))
          followCopy(U, How);
    }
    return std::move(Found);
  }

private:
  /// Of an integer, or of what a pointer points to.
  struct Trend {
    bool Falls = false;
    bool IsScaled = false;
  };

  void add(Value *V, Trend How) {
    if (Seen.emplace(V, How.Falls, How.IsScaled).second)
      Work.emplace_back(V, How);
  }

  void addMemory(Value *Address, Trend How) {
    Value *Object = getUnderlyingObject(Address, /*MaxLookup=*/0);
    if (isa<AllocaInst>(Object))
      return add(Object, How);
    auto *Parameter = dyn_cast<Argument>(Object);
    if (!Parameter || isKernel(*Parameter->getParent()) ||
        Seen.count({Parameter, How.Falls, How.IsScaled}))
      return;
    add(Parameter, How);
    for (User *U : Parameter->getParent()->users())
      if (auto *Call = dyn_cast<CallInst>(U))
        addMemory(Call->getArgOperand(Parameter->getArgNo()), How);
  }

  bool followArithmetic(Use &U, Trend How) {
    User *Next = U.getUser();
    if (match(Next, m_Shl(m_Value(), m_Value())) && U.getOperandNo() == 1) {
      Found.insert(&U);
      return true;
    }
    const APInt *Factor = nullptr;
    bool Scales = match(Next, m_Mul(m_Value(), m_APInt(Factor)));
    bool Subtracts = match(Next, m_Sub(m_Value(), m_Value()));
    bool Turns = (Scales && Factor->isNegative()) ||
                 (Subtracts && U.getOperandNo() == 1) ||
                 match(Next, m_Not(m_Value()));
    if (!Scales && !Subtracts && !Turns &&
        !match(Next, m_AddLike(m_Value(), m_Value())) &&
        !match(Next, m_Shl(m_Value(), m_ConstantInt())))
      return false;
    How = {How.Falls != Turns, How.IsScaled || Scales};
    if (How.Falls && How.IsScaled)
      Found.insert(&U);
    else
      add(Next, How);
    return true;
  }

  void followCopy(Use &U, Trend How) {
    auto *Next = cast<Instruction>(U.getUser());
    bool IsFirst = U.getOperandNo() == 0;
    if (isa<CastInst, PHINode, FreezeInst, LoadInst>(Next) ||
        (IsFirst ? isa<GetElementPtrInst>(Next) : isa<SelectInst>(Next))) {
      if (Next->getType()->isIntOrPtrTy())
        add(Next, How);
    } else if (auto *Store = dyn_cast<StoreInst>(Next)) {
      if (IsFirst)
        addMemory(Store->getPointerOperand(), How);
    } else if (auto *Copy = dyn_cast<MemTransferInst>(Next)) {
      if (&U == &Copy->getRawSourceUse())
        addMemory(Copy->getRawDest(), How);
    } else if (auto *Call = dyn_cast<CallInst>(Next)) {
      if (Function *Callee = Call->getCalledFunction();
          Callee && !Callee->isDeclaration() &&
          U.getOperandNo() < Callee->arg_size())
        add(Callee->getArg(U.getOperandNo()), How);
    } else if (isa<ReturnInst>(Next)) {
      for (User *Caller : Next->getFunction()->users())
        if (isa<CallInst>(Caller))
          add(Caller, How);
    }
  }

  std::set<std::tuple<Value *, bool, bool>> Seen;
  SmallVector<std::pair<Value *, Trend>> Work;
  SetVector<Use *> Found;
};

} // namespace

static SmallVector<Instruction *> findIDs(Module &M) {
  SmallVector<Instruction *> IDs;
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallInst>(&I);
          Call && spirv::isWorkItemID(*Call))
        IDs.push_back(Call);
  return IDs;
}

void spirv::hideMisreadStrides(Module &M) {
  for (Use *U : StrideFinder().find(findIDs(M))) {
    IRBuilder<> B(cast<Instruction>(U->getUser()));
    U->set(B.CreateXor(*U, B.CreateTrunc(emitHiddenZero(B), (*U)->getType())));
  }
}

void spirv::hideAllStrides(Module &M) {
  for (Instruction *ID : findIDs(M)) {
    IRBuilder<> B(ID->getNextNode());
    Value *Hidden = B.CreateXor(ID, emitHiddenZero(B));
    ID->replaceUsesWithIf(Hidden,
                          [&](Use &U) { return U.getUser() != Hidden; });
  }
}
