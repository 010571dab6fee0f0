//===- Strategy.cpp - How to widen each instruction, and whether ----------===//

#include "Strategy.h"

#include "VectorMath.h"

#include "scythe/IR/InOrder.h"
#include "scythe/IR/MathFunctions.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IntrinsicInst.h"

#include <cmath>

using namespace llvm;
using namespace scythe;
using namespace scythe::cpu;

/// For the variables of all lanes, on a thread's stack.
static constexpr uint64_t MaxPrivateBytes = uint64_t{64} * 1024;
/// For the values that a loop carries, before the lanes are doubled.
static constexpr unsigned MaxCarriedRegisters = 5;

// Costs count simple scalar instructions. LLVM's own tables are of no use here:
// the code is for any processor of a level, and they put a call at 10.
static constexpr double RegisterCostPerBit = 1.0 / 256;
static constexpr double FloatCost = 2;
static constexpr double DivisionCost = 12;
static constexpr double CallCost = 40;
static constexpr double GatherCostPerLane = 3;
static constexpr double ScatterCostPerLane = 4;
static constexpr double LaneLoopCostPerLane = 8;
/// A branch on which work-items differ is often mispredicted.
static constexpr double DivergenceCost = 4;
static constexpr double AssumedTripCount = 16;
/// The share of the lanes that take a branch on which they may differ.
static constexpr double AssumedActiveShare = 0.6;
static constexpr double MinGain = 1.25;

static const MathFunction *mathOf(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  return Callee ? asMathFunction(*Callee) : nullptr;
}

bool cpu::isDivisionByDouble(const Instruction &I) {
  return I.isIntDivRem() && I.getType()->getScalarSizeInBits() <= 32 &&
         !isa<Constant>(I.getOperand(1));
}

static bool isElement(Type *Ty) {
  return Ty->isIntOrPtrTy() || Ty->isFloatTy() || Ty->isDoubleTy() ||
         Ty->is16bitFPTy();
}

bool Strategy::hasVectorTypes(const Instruction &I) const {
  auto CanWiden = [&](const Value *V) {
    if (auto *Fields = dyn_cast<StructType>(V->getType()))
      return isa<CallInst, AtomicCmpXchgInst>(V) && Fields->isLiteral() &&
             !Fields->isPacked() && all_of(Fields->elements(), isElement) &&
             all_of(V->users(), IsaPred<ExtractValueInst>);
    return isElement(V->getType());
  };
  return (Known.of(&I).isUniform() || CanWiden(&I)) &&
         (!isa<StoreInst>(I) || Known.hasUniformOperands(I) ||
          isElement(getLoadStoreType(&I)));
}

Method Strategy::methodForCall(const CallInst &Call) const {
  const MathFunction *Math = mathOf(Call);
  if (Call.mayReadOrWriteMemory()) {
    // Anything else might wait for another lane, or print in a new order.
    bool IsFatal = Known.schedule().stepOf(Call.getParent()).IsFatal;
    return Math || IsFatal || isa<MemIntrinsic>(Call) ? Method::EachLane
                                                      : Method::Impossible;
  }
  if (Math && Math->Kind != MathFunction::Instruction)
    return hasVectorMath(Call) ? Method::Library : Method::EachLane;
  Intrinsic::ID ID = Call.getIntrinsicID();
  if (!isTriviallyVectorizable(ID))
    return Method::EachLane;
  for (const Use &Arg : Call.args())
    if (isVectorIntrinsicWithScalarOpAtArg(ID, Arg.getOperandNo(), nullptr) &&
        !Known.of(Arg).isUniform())
      return Method::EachLane;
  return all_of(Call.args(), [](Value *V) { return isElement(V->getType()); })
             ? Method::Widen
             : Method::Impossible;
}

Method Strategy::methodFor(const Instruction &I) const {
  if (isa<FenceInst>(I))
    return startsInOrderCode(I) ? Method::Impossible : Method::Once;
  if (I.isAtomic() || I.isVolatile())
    return Method::EachLane;
  const auto *Call = dyn_cast<CallInst>(&I);
  if (Known.hasUniformOperands(I) && !(Call && I.mayReadOrWriteMemory()))
    return Method::Once;
  if (Call)
    return methodForCall(*Call);
  if (isa<LoadInst, StoreInst>(I)) {
    // The elements of a vector have no padding between them.
    Type *Ty = getLoadStoreType(&I);
    const DataLayout &Layout = I.getDataLayout();
    return Layout.getTypeSizeInBits(Ty) == Layout.getTypeAllocSizeInBits(Ty) ||
                   (isa<LoadInst>(I) && Known.of(&I).isExact())
               ? Method::Access
               : Method::EachLane;
  }
  return isa<BinaryOperator, UnaryOperator, CastInst, CmpInst, SelectInst,
             GetElementPtrInst, FreezeInst, ExtractValueInst>(I)
             ? Method::Widen
             : Method::EachLane;
}

bool Strategy::hasWideElements(const Instruction &Access) {
  return Access.getDataLayout().getTypeAllocSize(getLoadStoreType(&Access)) >=
         sizeof(float);
}

const AccessGroup *Strategy::groupOf(const Instruction &Access) const {
  const AccessGroup *Group = Groups.of(Access);
  if (!Group || !Group->hasGaps())
    return Group;
  // Masked stores that overlap are slow.
  bool CanSkipGaps = isa<LoadInst>(Access)
                         ? Unit.HasMaskRegisters || hasWideElements(Access)
                         : Unit.HasMaskRegisters && Group->Fields.size() == 2;
  return CanSkipGaps ? Group : nullptr;
}

uint64_t Strategy::bytesFor(const AllocaInst &Variable) const {
  return paddedSize(Variable) * (hasNotedShape(Variable) ? 1 : Unit.Lanes);
}

bool Strategy::isPossible() const {
  uint64_t PrivateBytes = 0;
  for (const Schedule::Step &S : Known.schedule().steps()) {
    if (!S.Block)
      continue;
    if (!isa<BranchInst, ReturnInst, UnreachableInst>(S.Block->getTerminator()))
      return false;
    for (const Instruction &I : drop_end(*S.Block)) {
      // A lane that spins would wait for ever for one that is masked off.
      bool MaySpin =
          S.Loop && (I.isAtomic() || I.isVolatile()) && !I.use_empty();
      if (MaySpin || !hasVectorTypes(I))
        return false;
      if (const auto *Variable = dyn_cast<AllocaInst>(&I)) {
        if (!Variable->isStaticAlloca())
          return false;
        PrivateBytes += bytesFor(*Variable);
      } else if (!isa<PHINode>(I) && methodFor(I) == Method::Impossible) {
        return false;
      }
    }
  }
  return PrivateBytes <= MaxPrivateBytes;
}

static double scalarCost(const Instruction &I) {
  if (isa<PHINode, AllocaInst, GetElementPtrInst, FreezeInst, ExtractValueInst,
          TruncInst, ZExtInst, SExtInst, BitCastInst, ReturnInst>(I))
    return 0;
  if (I.isIntDivRem())
    return isa<Constant>(I.getOperand(1)) ? 3 : DivisionCost;
  const MathFunction *Math = mathOf(I);
  if (I.getOpcode() == Instruction::FDiv || (Math && Math->Name == "sqrt"))
    return DivisionCost;
  if (Math ? Math->Kind != MathFunction::Instruction
           : isa<CallInst>(I) && !isa<IntrinsicInst>(I))
    return CallCost;
  return I.getType()->isFloatingPointTy() && !isa<LoadInst>(I) ? FloatCost : 1;
}

/// In the cost of one scalar.
double Strategy::registersFor(Type *Ty) const {
  unsigned Bits = Ty->isPointerTy() ? 64 : Ty->getScalarSizeInBits();
  return std::max(1.0, Bits * Unit.Lanes * RegisterCostPerBit);
}

double Strategy::costOfAccess(const Instruction &Access) const {
  if (isa<LoadInst>(Access) && Known.of(&Access).isExact())
    return 1;
  double Registers = registersFor(getLoadStoreType(&Access));
  // Each field takes shuffles.
  if (const AccessGroup *Group = groupOf(Access))
    return Registers * static_cast<double>(Group->Fields.size());
  if (Known.of(getLoadStorePointerOperand(&Access)).isFlat())
    return Registers;
  return Unit.Lanes *
         (isa<LoadInst>(Access) ? GatherCostPerLane : ScatterCostPerLane);
}

double Strategy::vectorCost(const Instruction &I) const {
  double Scalar = scalarCost(I);
  if (I.isTerminator())
    return Known.hasUniformOperands(I) ? Scalar : DivergenceCost;
  if (isa<PHINode, AllocaInst>(I))
    return Known.of(&I).isVarying() ? 1 : 0;
  switch (methodFor(I)) {
  case Method::Access:
    return costOfAccess(I);
  case Method::EachLane:
    return Unit.Lanes * (Scalar + LaneLoopCostPerLane);
  case Method::Once:
    return Scalar;
  default:
    break;
  }
  if (!Known.of(&I).isVarying())
    return Scalar + (Known.of(&I).isExact() ? 0 : 1);
  if (isDivisionByDouble(I))
    return Scalar * registersFor(Type::getDoubleTy(I.getContext()));
  // Processors have no such vector instructions.
  if (I.getType()->getScalarSizeInBits() > 64 ||
      I.getOpcode() == Instruction::FRem ||
      (I.isIntDivRem() && I.getType()->getScalarSizeInBits() > 32))
    return Unit.Lanes * (Scalar + 3);
  return std::max(Scalar, 0.5) *
         std::max(registersFor(I.getType()),
                  registersFor(I.getOperand(0)->getType()));
}

bool Strategy::pays(ArrayRef<const Loop *> Contiguous) const {
  const Schedule &Order = Known.schedule();
  double Scalar = 0;
  double Vector = 0;
  for (const Schedule::Step &S : Order.steps()) {
    if (!S.Block || S.IsFatal)
      continue;
    double Runs =
        S.Loop ? std::pow(AssumedTripCount, S.Loop->getLoopDepth()) : 1;
    double Lanes = Unit.Lanes * (Order.isConverged(S) ? 1 : AssumedActiveShare);
    if (is_contained(Contiguous, S.Loop))
      Lanes /= Unit.Lanes / 2.0;
    if (!Known.hasUniformOperands(*S.Block->getTerminator()))
      Scalar += Runs * Lanes * DivergenceCost;
    for (const Instruction &I : *S.Block) {
      // LLVM hoists most of these out of the loop over work-items.
      if (!S.Loop && !I.mayHaveSideEffects() && Known.hasUniformOperands(I))
        continue;
      Scalar += Runs * Lanes * scalarCost(I);
      Vector += Runs * vectorCost(I);
    }
  }
  return Scalar > MinGain * Vector;
}

bool Strategy::gainsFromMoreLanes() const {
  unsigned CarriedBits = 0;
  unsigned MathCalls = 0;
  for (const Schedule::Step &S : Known.schedule().steps()) {
    if (!S.Block || S.IsFatal)
      continue;
    for (const Instruction &I : drop_end(*S.Block)) {
      if (isa<AllocaInst>(I))
        return false;
      if (!Known.of(&I).isVarying())
        continue;
      if (!S.Loop) {
        MathCalls += isa<CallInst>(I) && methodFor(I) == Method::Library;
        continue;
      }
      if (!isa<PHINode>(I)) {
        // Such an instruction keeps the processor busy as it is.
        if (vectorCost(I) >= DivisionCost)
          return false;
      } else if (S.Block == S.Loop->getHeader() && S.Loop->isInnermost()) {
        CarriedBits += I.getDataLayout().getTypeSizeInBits(I.getType());
      }
    }
  }
  return (CarriedBits != 0 || MathCalls > 1) &&
         CarriedBits * Unit.Lanes <= MaxCarriedRegisters * Unit.RegisterBits;
}
