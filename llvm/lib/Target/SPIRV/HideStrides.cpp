//===- HideStrides.cpp - No value whose stride a driver would misread -----===//
//
// Intel's CPU driver advances `(n - 1 - i) * 5` and `k << i` wrongly from one
// vector of work-items to the next. Neither indexes adjacent elements, so
// little is lost if it cannot see the pattern. It also widens an `int` that
// follows an id as if that never wrapped, which is harmless only in an address.
//
//===----------------------------------------------------------------------===//

#include "SPIRVBuiltins.h"
#include "SPIRVLegalize.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"

#include <functional>
#include <set>

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace scythe;

/// A wider result may yet be cut to an `int`.
static bool mayWrap(const User &Step) {
  auto *Arithmetic = dyn_cast<OverflowingBinaryOperator>(&Step);
  return Arithmetic &&
         !(Step.getType()->isIntegerTy(32) && Arithmetic->hasNoSignedWrap());
}

static bool extendsSign(User &I) {
  return isa<SExtInst>(I) ||
         match(&I, m_AShr(m_Shl(m_Value(), m_ConstantInt()), m_ConstantInt()));
}

/// The driver sees through a mask or shift that drops no bit of an id.
static bool mayKeepSomeStride(User &Step) {
  auto Variable = m_Unless(m_Constant());
  return match(&Step, m_Mul(m_Value(), Variable)) ||
         match(&Step, m_Shl(m_Value(), Variable)) ||
         match(&Step, m_And(m_Value(), m_ConstantInt())) ||
         match(&Step, m_Shr(m_Value(), m_ConstantInt()));
}

namespace {

/// Finds where the driver would misread a value that follows an id. It may
/// inline and unroll more than we do, so values are followed through calls,
/// loops and private memory.
class StrideFinder {
public:
  /// The value counts a shift, or has both been multiplied and begun to fall.
  SetVector<Use *> Misread;
  /// Of a value that may have wrapped.
  SetVector<Instruction *> SignExtensions;

  explicit StrideFinder(ArrayRef<Instruction *> IDs) {
    for (Instruction *ID : IDs)
      add(ID, {});
    while (!Work.empty()) {
      auto [V, How] = Work.pop_back_val();
      for (Use &U : V->uses()) {
        if (How.MayWrap && extendsSign(*U.getUser()))
          SignExtensions.insert(cast<Instruction>(U.getUser()));
        if (!followArithmetic(U, How))
          followCopy(U, How);
      }
    }
  }

private:
  /// Of an integer, or of what a pointer points to.
  struct Trend {
    bool Falls = false;
    bool IsScaled = false;
    bool MayWrap = false;

    auto key(Value *V) const { return std::tuple(V, Falls, IsScaled, MayWrap); }
  };

  void add(Value *V, Trend How) {
    if (Seen.insert(How.key(V)).second)
      Work.emplace_back(V, How);
  }

  void addMemory(Value *Address, Trend How) {
    Value *Object = getUnderlyingObject(Address, /*MaxLookup=*/0);
    if (isa<AllocaInst>(Object))
      return add(Object, How);
    auto *Parameter = dyn_cast<Argument>(Object);
    if (!Parameter || isKernel(*Parameter->getParent()) ||
        Seen.count(How.key(Parameter)))
      return;
    add(Parameter, How);
    for (User *U : Parameter->getParent()->users())
      if (auto *Call = dyn_cast<CallInst>(U))
        addMemory(Call->getArgOperand(Parameter->getArgNo()), How);
  }

  bool followArithmetic(Use &U, Trend How) {
    User *Next = U.getUser();
    bool Shifts = match(Next, m_Shl(m_Value(), m_Value()));
    if (Shifts && U.getOperandNo() == 1) {
      Misread.insert(&U);
      return true;
    }
    const APInt *Factor = nullptr;
    bool Scales = match(Next, m_Mul(m_Value(), m_APInt(Factor)));
    if (mayKeepSomeStride(*Next)) {
      add(Next, {false, false, How.MayWrap || mayWrap(*Next)});
      return true;
    }
    bool Subtracts = match(Next, m_Sub(m_Value(), m_Value()));
    bool Turns = (Scales && Factor->isNegative()) ||
                 (Subtracts && U.getOperandNo() == 1) ||
                 match(Next, m_Not(m_Value()));
    if (!Scales && !Subtracts && !Turns && !Shifts &&
        !match(Next, m_AddLike(m_Value(), m_Value())))
      return false;
    How = {How.Falls != Turns, How.IsScaled || Scales,
           How.MayWrap || mayWrap(*Next)};
    if (How.Falls && How.IsScaled)
      Misread.insert(&U);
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

  std::set<std::tuple<Value *, bool, bool, bool>> Seen;
  SmallVector<std::pair<Value *, Trend>> Work;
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

static Value *hide(IRBuilderBase &B, Value *V) {
  return B.CreateXor(V, B.CreateTrunc(spirv::emitHiddenZero(B), V->getType()));
}

static bool isOnlyForAddresses(const Use &Start) {
  SmallSetVector<const User *, 8> Users;
  Users.insert(Start.getUser());
  for (size_t I = 0; I != Users.size(); ++I)
    if (isa<OverflowingBinaryOperator, PHINode>(Users[I]) ||
        match(Users[I], m_DisjointOr(m_Value(), m_Value())))
      Users.insert_range(Users[I]->users());
    else if (!isa<GetElementPtrInst>(Users[I]))
      return false;
  return true;
}

void spirv::hideMisreadStrides(Module &M) {
  StrideFinder Found(findIDs(M));
  for (Use *U : Found.Misread) {
    IRBuilder<> B(cast<Instruction>(U->getUser()));
    U->set(hide(B, *U));
  }
  for (Instruction *Extension : Found.SignExtensions) {
    if (all_of(Extension->uses(), isOnlyForAddresses))
      continue;
    IRBuilder<> B(Extension);
    Instruction *Copy = Extension->clone();
    Copy->setOperand(0, hide(B, Extension->getOperand(0)));
    Extension->replaceUsesWithIf(B.Insert(Copy),
                                 std::not_fn(isOnlyForAddresses));
    if (Extension->use_empty())
      Extension->eraseFromParent();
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
