//===- ExpandOperations.cpp - What SPIR-V has no instruction for ----------===//

#include "SPIRVBuiltins.h"
#include "SPIRVLegalize.h"

#include "scythe/IR/Kernel.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace scythe;

static Value *productOverflows(IRBuilderBase &B, Value *X, Value *Y,
                               Value *Product, bool Signed) {
  Type *Wide = B.getInt64Ty();
  if (X->getType()->getScalarSizeInBits() <= 32) {
    X = B.CreateIntCast(X, Wide, Signed);
    Value *Exact = B.CreateMul(X, B.CreateIntCast(Y, Wide, Signed));
    return B.CreateICmpNE(Exact, B.CreateIntCast(Product, Wide, Signed));
  }
  Value *High = spirv::emitPureBuiltin(B, "mul_hi", Wide, {X, Y}, !Signed);
  return B.CreateICmpNE(High,
                        Signed ? B.CreateAShr(Product, 63) : B.getInt64(0));
}

static Value *expandOverflow(IRBuilderBase &B, WithOverflowInst &I) {
  Value *X = I.getLHS();
  Value *Y = I.getRHS();
  Value *Result = B.CreateBinOp(I.getBinaryOp(), X, Y);
  bool IsAdd = I.getBinaryOp() == Instruction::Add;
  Value *Overflow = nullptr;
  if (I.getBinaryOp() == Instruction::Mul) {
    Overflow = productOverflows(B, X, Y, Result, I.isSigned());
  } else if (I.isSigned()) {
    Value *SignChanged = B.CreateXor(X, Result);
    Value *CanOverflow = B.CreateXor(Y, IsAdd ? Result : X);
    Overflow = B.CreateIsNeg(B.CreateAnd(SignChanged, CanOverflow));
  } else {
    Overflow = B.CreateICmpULT(IsAdd ? Result : X, Y);
  }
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
  if (auto *Checked = dyn_cast<WithOverflowInst>(&I)) {
    // Other widths are refused later.
    unsigned Bits = Checked->getLHS()->getType()->getScalarSizeInBits();
    return Bits <= 32 || Bits == 64 ? expandOverflow(B, *Checked) : nullptr;
  }
  switch (I.getIntrinsicID()) {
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

/// SPIR-V has no trap. The work-item ends instead of running on.
static void returnAtTraps(Function &F) {
  for (BasicBlock &Block : F) {
    auto *Call = dyn_cast_if_present<IntrinsicInst>(Block.back().getPrevNode());
    if (Call && Call->getIntrinsicID() == Intrinsic::trap &&
        isa<UnreachableInst>(Block.back()) && isKernel(F)) {
      Block.erase(Call->getIterator(), Block.end());
      ReturnInst::Create(F.getContext(), &Block);
    }
  }
}

static void widenCondition(IRBuilderBase &B, SwitchInst &Switch) {
  for (SwitchInst::CaseHandle Case : Switch.cases())
    Case.setValue(B.getInt32(Case.getCaseValue()->getZExtValue()));
  Switch.setCondition(B.CreateZExt(Switch.getCondition(), B.getInt32Ty()));
}

Error spirv::expandOperations(Function &F) {
  returnAtTraps(F);
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    // The code generator would emit a plain access.
    if (isa<LoadInst, StoreInst>(I) && I.isAtomic())
      return errorIn(F, "uses a C++ atomic load or store, which SPIR-V kernels "
                        "cannot; use sycl::atomic_ref");
    IRBuilder<> B(&I);
    if (isa<SwitchInst>(I) && I.getOperand(0)->getType()->isIntegerTy(1))
      widenCondition(B, cast<SwitchInst>(I));
    auto *Call = dyn_cast<IntrinsicInst>(&I);
    if (Value *Expanded = Call ? expandIntrinsic(B, *Call) : nullptr)
      I.replaceAllUsesWith(Expanded);
    else if (!isHint(I))
      continue;
    I.eraseFromParent();
  }
  return Error::success();
}

void spirv::separateCasts(Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (!isa<ZExtInst>(I) || I.getType()->isIntOrIntVectorTy(64) ||
        !isa<TruncInst, ZExtInst>(I.getOperand(0)))
      continue;
    IRBuilder<> B(&I);
    Value *Wide =
        B.CreateZExt(I.getOperand(0), I.getType()->getWithNewBitWidth(64));
    I.replaceAllUsesWith(B.CreateTrunc(Wide, I.getType()));
    I.eraseFromParent();
  }
}
