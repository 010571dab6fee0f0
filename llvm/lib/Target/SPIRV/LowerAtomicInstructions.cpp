//===- LowerAtomicInstructions.cpp - std::atomic and __atomic_* -----------===//

#include "SPIRVBuiltins.h"
#include "SPIRVLegalize.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

using namespace llvm;
using namespace scythe;
using namespace scythe::spirv;

/// OpenCL has no narrower atomics.
static constexpr unsigned WordBytes = 4;

static MemoryScope scopeOf(const Instruction &I) {
  return StringSwitch<MemoryScope>(
             *I.getContext().getSyncScopeName(*getAtomicSyncScopeID(&I)))
      .Case("singlethread", MemoryScope::WorkItem)
      .Case("subgroup", MemoryScope::SubGroup)
      .Case("workgroup", MemoryScope::WorkGroup)
      .Case("device", MemoryScope::Device)
      .Default(MemoryScope::System);
}

static AtomicOperation operationOf(Instruction &I) {
  AtomicOperation Op;
  Op.Scope = scopeOf(I);
  if (auto *Fence = dyn_cast<FenceInst>(&I)) {
    Op.Ordering = Fence->getOrdering();
    return Op;
  }
  if (auto *Load = dyn_cast<LoadInst>(&I)) {
    Op.Kind = AtomicOperation::Load;
    Op.Ordering = Load->getOrdering();
  } else if (auto *Store = dyn_cast<StoreInst>(&I)) {
    Op.Kind = AtomicOperation::Store;
    Op.Ordering = Store->getOrdering();
    Op.Operand = Store->getValueOperand();
  } else if (auto *Update = dyn_cast<AtomicRMWInst>(&I)) {
    Op.Kind = AtomicOperation::Update;
    Op.Ordering = Update->getOrdering();
    Op.Operator = Update->getOperation();
    Op.Operand = Update->getValOperand();
  } else {
    auto &Exchange = cast<AtomicCmpXchgInst>(I);
    Op.Kind = AtomicOperation::CompareExchange;
    Op.Ordering = Exchange.getMergedOrdering();
    Op.Operand = Exchange.getNewValOperand();
    Op.Expected = Exchange.getCompareOperand();
  }
  Op.Address = I.getOperand(isa<StoreInst>(I) ? 1 : 0);
  Op.ValueType = Op.Operand ? Op.Operand->getType() : I.getType();
  return Op;
}

/// What \p Op leaves in memory where it finds \p Old.
static Value *valueAfter(IRBuilderBase &B, const AtomicOperation &Op,
                         Value *Old) {
  if (Op.Kind == AtomicOperation::Update)
    return buildAtomicRMWValue(Op.Operator, B, Old, Op.Operand);
  if (Op.Kind == AtomicOperation::CompareExchange)
    return B.CreateSelect(B.CreateICmpEQ(Old, Op.Expected), Op.Operand, Old);
  return Op.Operand;
}

/// OpenCL has no atomics on private memory, which nobody else sees.
static Value *emitOnPrivate(IRBuilderBase &B, const AtomicOperation &Op) {
  Value *Old = B.CreateLoad(Op.ValueType, Op.Address);
  if (Op.Kind != AtomicOperation::Load)
    B.CreateStore(valueAfter(B, Op, Old), Op.Address);
  return Old;
}

/// Operates on the aligned word around the value, and keeps its other bytes.
static Value *emitWithinWord(IRBuilderBase &B, const AtomicOperation &Op,
                             IntegerType *Bits) {
  Type *Word = B.getIntNTy(WordBytes * 8);
  Value *Offset =
      B.CreateAnd(B.CreatePtrToInt(Op.Address, B.getInt64Ty()), WordBytes - 1);
  Value *Shift = B.CreateShl(B.CreateTrunc(Offset, Word), 3);
  auto Extract = [&](Value *Whole) {
    return B.CreateBitCast(B.CreateTrunc(B.CreateLShr(Whole, Shift), Bits),
                           Op.ValueType);
  };
  auto Place = [&](Value *Part) {
    return B.CreateShl(B.CreateZExt(B.CreateBitCast(Part, Bits), Word), Shift);
  };

  AtomicOperation OnWord = Op;
  OnWord.Address = B.CreatePtrAdd(Op.Address, B.CreateNeg(Offset));
  OnWord.ValueType = Word;
  if (Op.Kind == AtomicOperation::Load)
    return Extract(emitAtomic(B, OnWord));
  Value *Others = B.CreateNot(Place(Constant::getAllOnesValue(Bits)));
  return Extract(emitUpdateLoop(B, OnWord, [&](Value *Whole) {
    Value *New = Place(valueAfter(B, Op, Extract(Whole)));
    return B.CreateOr(B.CreateAnd(Whole, Others), New);
  }));
}

/// The built-ins move floats and pointers as integers.
static Value *emitOnBits(IRBuilderBase &B, AtomicOperation Op, Type *Bits) {
  if (AtomicRMWInst::isFPOperation(Op.Operator))
    return emitAtomic(B, Op);
  Type *Original = std::exchange(Op.ValueType, Bits);
  for (Value **V : {&Op.Operand, &Op.Expected})
    if (*V)
      *V = B.CreateBitOrPointerCast(*V, Bits);
  Value *Old = emitAtomic(B, Op);
  return Old ? B.CreateBitOrPointerCast(Old, Original) : nullptr;
}

static Error lower(Instruction &I) {
  IRBuilder<> B(&I);
  AtomicOperation Op = operationOf(I);
  if (Op.Kind == AtomicOperation::Fence) {
    emitAtomic(B, Op);
    return Error::success();
  }

  IntegerType *Bits =
      B.getIntNTy(I.getDataLayout().getTypeSizeInBits(Op.ValueType));
  if (isWideInteger(Bits))
    return errorIn(I, "uses an atomic of more than 64 bits, which SPIR-V "
                      "kernels cannot; use a narrower one");
  Value *Result = nullptr;
  if (isa<AllocaInst>(getUnderlyingObject(Op.Address)))
    Result = emitOnPrivate(B, Op);
  else if (Bits->getBitWidth() < WordBytes * 8)
    Result = emitWithinWord(B, Op, Bits);
  else
    Result = emitOnBits(B, Op, Bits);

  if (Op.Kind == AtomicOperation::CompareExchange) {
    Value *Exchanged = B.CreateICmpEQ(Result, Op.Expected);
    Result = B.CreateInsertValue(PoisonValue::get(I.getType()), Result, 0);
    Result = B.CreateInsertValue(Result, Exchanged, 1);
  }
  if (Op.Kind != AtomicOperation::Store)
    I.replaceAllUsesWith(Result);
  return Error::success();
}

Error spirv::lowerAtomicInstructions(Function &F) {
  // Listed first, because a loop splits its block.
  SmallVector<Instruction *> Atomics;
  for (Instruction &I : instructions(F))
    if (I.isAtomic())
      Atomics.push_back(&I);
  for (Instruction *I : Atomics) {
    if (Error E = lower(*I))
      return E;
    I->eraseFromParent();
  }
  return Error::success();
}
