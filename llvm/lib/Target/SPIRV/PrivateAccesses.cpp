//===- PrivateAccesses.cpp - What touches each private variable -----------===//

#include "PrivateAccesses.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace scythe;
using namespace scythe::spirv;

MapVector<const AllocaInst *, SmallVector<Access>>
spirv::findAccesses(Function &F) {
  MapVector<const AllocaInst *, SmallVector<Access>> Found;
  for (Instruction &I : instructions(F)) {
    if (!isa<LoadInst, StoreInst, MemIntrinsic>(I))
      continue;
    for (Value *Operand : I.operand_values()) {
      SmallVector<const Value *> Objects;
      if (Operand->getType()->isPointerTy())
        getUnderlyingObjects(Operand, Objects, nullptr, /*MaxLookup=*/0);
      for (const Value *Object : Objects)
        if (const auto *Variable = dyn_cast<AllocaInst>(Object))
          Found[Variable].push_back({&I, Operand});
    }
  }
  return Found;
}

bool spirv::isFill(const Access &A) {
  auto *Store = dyn_cast<StoreInst>(A.At);
  if (!Store)
    return isa<MemSetInst>(A.At);
  Value *Stored = Store->getValueOperand();
  if (Stored->getType()->isIntegerTy(8))
    return true;
  return isa<ConstantInt, ConstantFP, ConstantPointerNull,
             ConstantAggregateZero>(Stored) &&
         isBytewiseValue(Stored, Store->getDataLayout());
}
