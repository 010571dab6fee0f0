//===- ExpandOperations.cpp - What SPIR-V has no instruction for ----------===//

#include "SPIRVBuiltins.h"
#include "SPIRVLegalize.h"

#include "scythe/IR/Kernel.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace scythe;

static Value *expandSignedOverflow(IRBuilderBase &B, WithOverflowInst &I) {
  Value *X = I.getLHS();
  Value *Y = I.getRHS();
  Value *Result = B.CreateBinOp(I.getBinaryOp(), X, Y);
  Value *SignChanged = B.CreateXor(X, Result);
  Value *CanOverflow = I.getBinaryOp() == Instruction::Add
                           ? B.CreateXor(Y, Result)
                           : B.CreateXor(X, Y);
  Value *Overflow = B.CreateIsNeg(B.CreateAnd(SignChanged, CanOverflow));
  Value *Pair = B.CreateInsertValue(PoisonValue::get(I.getType()), Result, 0);
  return B.CreateInsertValue(Pair, Overflow, 1);
}

/// Swaps ever smaller halves.
static Value *expandBitReverse(IRBuilderBase &B, Value *X) {
  unsigned Bits = X->getType()->getScalarSizeInBits();
  for (unsigned Half = Bits / 2; Half != 0; Half /= 2) {
    Value *Low =
        B.getInt(APInt::getSplat(Bits, APInt::getLowBitsSet(2 * Half, Half)));
    Value *Up = B.CreateShl(B.CreateAnd(X, Low), Half);
    X = B.CreateOr(Up, B.CreateAnd(B.CreateLShr(X, Half), Low));
  }
  return X;
}

/// llvm.minimum and llvm.maximum keep a NaN, and order -0 before +0.
static Value *expandExtremum(IRBuilderBase &B, Value *X, Value *Y, bool IsMin) {
  Type *Bits = B.getIntNTy(X->getType()->getScalarSizeInBits());
  Value *XIsNegative = B.CreateIsNeg(B.CreateBitCast(X, Bits));
  Value *XIsLess =
      B.CreateSelect(B.CreateFCmpOEQ(X, Y), XIsNegative, B.CreateFCmpOLT(X, Y));
  Value *Ordered = B.CreateSelect(XIsLess, IsMin ? X : Y, IsMin ? Y : X);
  return B.CreateSelect(B.CreateFCmpUNO(X, Y), ConstantFP::getNaN(X->getType()),
                        Ordered);
}

/// Returns null if \p I can stay.
static Value *expandIntrinsic(IRBuilderBase &B, IntrinsicInst &I) {
  switch (I.getIntrinsicID()) {
  case Intrinsic::sadd_with_overflow:
  case Intrinsic::ssub_with_overflow:
    return expandSignedOverflow(B, cast<WithOverflowInst>(I));
  case Intrinsic::bitreverse:
    return isPowerOf2_32(I.getType()->getScalarSizeInBits())
               ? expandBitReverse(B, I.getArgOperand(0))
               : nullptr;
  case Intrinsic::minimum:
  case Intrinsic::maximum:
    return expandExtremum(B, I.getArgOperand(0), I.getArgOperand(1),
                          I.getIntrinsicID() == Intrinsic::minimum);
  case Intrinsic::minimumnum:
    return B.CreateMinNum(I.getArgOperand(0), I.getArgOperand(1));
  case Intrinsic::maximumnum:
    return B.CreateMaxNum(I.getArgOperand(0), I.getArgOperand(1));
  case Intrinsic::canonicalize:
    return B.CreateFMul(I.getArgOperand(0), ConstantFP::get(I.getType(), 1.0));
  case Intrinsic::nearbyint:
    return B.CreateUnaryIntrinsic(Intrinsic::rint, I.getArgOperand(0));
  default:
    return nullptr;
  }
}

static bool isHint(const Instruction &I) {
  return isa<AssumeInst, LifetimeIntrinsic, NoAliasScopeDeclInst>(I);
}

Error spirv::expandOperations(Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    // The code generator would emit a plain access.
    if (isa<LoadInst, StoreInst>(I) && I.isAtomic())
      return errorIn(F, "uses a C++ atomic load or store, which SPIR-V kernels "
                        "cannot; use sycl::atomic_ref");
    IRBuilder<> B(&I);
    auto *Call = dyn_cast<IntrinsicInst>(&I);
    if (Value *Expanded = Call ? expandIntrinsic(B, *Call) : nullptr)
      I.replaceAllUsesWith(Expanded);
    else if (!isHint(I))
      continue;
    I.eraseFromParent();
  }
  return Error::success();
}
