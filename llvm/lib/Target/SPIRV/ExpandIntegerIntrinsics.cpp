//===- ExpandIntegerIntrinsics.cpp - Integer intrinsics of any width ------===//
//
// An expansion may use other intrinsics, and integers of any width. Later steps
// then need to know only LLVM's plain instructions.
//
//===----------------------------------------------------------------------===//

#include "../Expansions.h"
#include "SPIRVLegalize.h"

#include "llvm/ADT/APSInt.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace scythe;
using namespace scythe::spirv;

static unsigned width(const Value *V) {
  return V->getType()->getIntegerBitWidth();
}

static Value *constantLike(const Value *V, uint64_t N) {
  return ConstantInt::get(V->getType(), N);
}

static Value *expandOverflow(IRBuilderBase &B, WithOverflowInst &I) {
  Value *X = I.getLHS();
  Value *Y = I.getRHS();
  Value *Result = B.CreateBinOp(I.getBinaryOp(), X, Y);
  bool IsAdd = I.getBinaryOp() == Instruction::Add;
  Value *Overflow = nullptr;
  if (I.getBinaryOp() == Instruction::Mul) {
    Type *Wide = B.getIntNTy(2 * width(X));
    X = B.CreateIntCast(X, Wide, I.isSigned());
    Value *Exact = B.CreateMul(X, B.CreateIntCast(Y, Wide, I.isSigned()));
    Overflow =
        B.CreateICmpNE(Exact, B.CreateIntCast(Result, Wide, I.isSigned()));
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

/// Computes with two more bits, which hold any sum or difference, and clamps.
static Value *expandSaturating(IRBuilderBase &B, SaturatingInst &I) {
  bool Signed = I.isSigned();
  unsigned Bits = width(&I);
  Type *Wide = B.getIntNTy(Bits + 2);
  auto Extend = [&](Value *V) { return B.CreateIntCast(V, Wide, Signed); };
  Value *X = Extend(I.getLHS());
  Value *Result = B.CreateBinOp(I.getBinaryOp(), X, Extend(I.getRHS()));
  Value *Least = Extend(B.getInt(APSInt::getMinValue(Bits, !Signed)));
  Value *Most = Extend(B.getInt(APSInt::getMaxValue(Bits, !Signed)));
  Result = B.CreateBinaryIntrinsic(Intrinsic::smax, Result, Least);
  Result = B.CreateBinaryIntrinsic(Intrinsic::smin, Result, Most);
  return B.CreateTrunc(Result, I.getType());
}

/// Reverses the order of groups of \p Unit bits by swapping ever smaller
/// halves.
static Value *expandReverse(IRBuilderBase &B, Value *Original, unsigned Unit) {
  unsigned Bits = PowerOf2Ceil(width(Original));
  Value *X = B.CreateZExt(Original, B.getIntNTy(Bits));
  for (unsigned Half = Bits / 2; Half >= Unit; Half /= 2) {
    Value *Low =
        B.getInt(APInt::getSplat(Bits, APInt::getLowBitsSet(2 * Half, Half)));
    Value *Up = B.CreateShl(B.CreateAnd(X, Low), Half);
    X = B.CreateOr(Up, B.CreateAnd(B.CreateLShr(X, Half), Low));
  }
  return B.CreateTrunc(B.CreateLShr(X, Bits - width(Original)),
                       Original->getType());
}

static Value *countOnes(IRBuilderBase &B, Value *X) {
  Value *Count = B.getInt64(0);
  for (unsigned Done = 0; Done < width(X); Done += WidestInteger) {
    Value *Word = B.CreateZExtOrTrunc(B.CreateLShr(X, Done), B.getInt64Ty());
    Count = B.CreateAdd(B.CreateUnaryIntrinsic(Intrinsic::ctpop, Word), Count);
  }
  return B.CreateZExtOrTrunc(Count, X->getType());
}

static Value *countLeadingZeros(IRBuilderBase &B, Value *X) {
  for (unsigned Distance = 1; Distance < width(X); Distance *= 2)
    X = B.CreateOr(X, B.CreateLShr(X, Distance));
  return countOnes(B, B.CreateNot(X));
}

static Value *countTrailingZeros(IRBuilderBase &B, Value *X) {
  Value *Below = B.CreateSub(X, constantLike(X, 1));
  return countOnes(B, B.CreateAnd(Below, B.CreateNot(X)));
}

static Value *expandThreeWayCompare(IRBuilderBase &B, CmpIntrinsic &I) {
  auto Holds = [&](CmpInst::Predicate Predicate) {
    return B.CreateZExt(B.CreateICmp(Predicate, I.getLHS(), I.getRHS()),
                        I.getType());
  };
  Value *Greater = Holds(I.getGTPredicate());
  return B.CreateSub(Greater, Holds(I.getLTPredicate()));
}

/// Intel's CPU driver vectorises OpenCL's min even if all work-items agree, and
/// with AVX2 it then miscompiles `a[min(k + 1, 6u)]`.
static Value *expandMinMax(IRBuilderBase &B, MinMaxIntrinsic &I) {
  Value *X = I.getLHS();
  Value *Y = I.getRHS();
  return B.CreateSelect(B.CreateICmp(I.getPredicate(), X, Y), X, Y);
}

/// For the intrinsics that SPIR-V has at its own widths.
static Value *expandAtOtherWidth(IRBuilderBase &B, IntrinsicInst &I) {
  Value *X = I.getArgOperand(0);
  if (auto *Saturating = dyn_cast<SaturatingInst>(&I))
    return expandSaturating(B, *Saturating);
  switch (I.getIntrinsicID()) {
  case Intrinsic::abs: {
    Value *Negated = B.CreateNeg(X);
    return B.CreateSelect(B.CreateIsNeg(X), Negated, X);
  }
  case Intrinsic::ctpop:
    return countOnes(B, X);
  case Intrinsic::ctlz:
    return countLeadingZeros(B, X);
  case Intrinsic::cttz:
    return countTrailingZeros(B, X);
  default:
    return nullptr;
  }
}

Value *spirv::expandIntegerIntrinsic(IRBuilderBase &B, Instruction &I) {
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (!Call || Call->arg_empty() || !I.getOperand(0)->getType()->isIntegerTy())
    return nullptr;
  if (auto *Checked = dyn_cast<WithOverflowInst>(Call))
    return expandOverflow(B, *Checked);
  if (auto *Compare = dyn_cast<CmpIntrinsic>(Call))
    return expandThreeWayCompare(B, *Compare);
  if (auto *Extremum = dyn_cast<MinMaxIntrinsic>(Call))
    return expandMinMax(B, *Extremum);
  switch (Call->getIntrinsicID()) {
  case Intrinsic::bitreverse:
    return expandReverse(B, I.getOperand(0), /*Unit=*/1);
  case Intrinsic::bswap:
    return expandReverse(B, I.getOperand(0), /*Unit=*/8);
  case Intrinsic::fshl:
  case Intrinsic::fshr:
    return expandFunnelShift(B, *Call);
  default:
    return isNativeInteger(I.getType()) ? nullptr
                                        : expandAtOtherWidth(B, *Call);
  }
}
