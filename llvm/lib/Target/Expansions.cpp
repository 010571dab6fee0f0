//===- Expansions.cpp - Intrinsics that code generators get wrong ---------===//

#include "Expansions.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

/// The SPIR-V code generator's own expansion shifts by the full width when the
/// amount is zero.
Value *scythe::expandFunnelShift(IRBuilderBase &B, IntrinsicInst &I) {
  bool Left = I.getIntrinsicID() == Intrinsic::fshl;
  Value *High = I.getArgOperand(0);
  Value *Low = I.getArgOperand(1);
  Value *Bits =
      ConstantInt::get(I.getType(), I.getType()->getScalarSizeInBits());
  Value *Amount = B.CreateURem(I.getArgOperand(2), Bits);
  Value *Rest = B.CreateSub(Bits, Amount);
  Value *Up = B.CreateShl(High, Left ? Amount : Rest);
  Value *Joined = B.CreateOr(Up, B.CreateLShr(Low, Left ? Rest : Amount));
  return B.CreateSelect(B.CreateIsNull(Amount), Left ? High : Low, Joined);
}

/// An offset keeps the pointer's origin in sight of later optimisers.
Value *scythe::expandPointerMask(IRBuilderBase &B, IntrinsicInst &I) {
  Value *Pointer = I.getArgOperand(0);
  Value *Mask = I.getArgOperand(1);
  Value *Address = B.CreatePtrToInt(Pointer, Mask->getType());
  return B.CreatePtrAdd(Pointer,
                        B.CreateSub(B.CreateAnd(Address, Mask), Address));
}

static Value *expand(IntrinsicInst &Call) {
  IRBuilder<> B(&Call);
  unsigned Bits = Call.getType()->getScalarSizeInBits();
  switch (Call.getIntrinsicID()) {
  // NVPTX crashes when it infers the address space of a masked pointer.
  case Intrinsic::ptrmask:
    return scythe::expandPointerMask(B, Call);
  // The amount's remainder would become a call of a library that GPUs lack.
  case Intrinsic::fshl:
  case Intrinsic::fshr:
    return Bits > 64 && !isPowerOf2_32(Bits)
               ? scythe::expandFunnelShift(B, Call)
               : nullptr;
  default:
    return nullptr;
  }
}

void scythe::expandForGPU(Module &M) {
  for (Function &F : M) {
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      auto *Call = dyn_cast<IntrinsicInst>(&I);
      if (Value *Expanded = Call ? expand(*Call) : nullptr) {
        I.replaceAllUsesWith(Expanded);
        I.eraseFromParent();
      }
    }
  }
}
