//===- WideConversions.cpp - Floating point and wide integers -------------===//

#include "scythe/IR/WideConversions.h"

#include "llvm/IR/IRBuilder.h"

using namespace llvm;

static constexpr unsigned WordBits = 64;

static bool isWide(const Type *Ty) {
  return Ty->isIntegerTy() && Ty->getIntegerBitWidth() > WordBits;
}

/// Converts the leading 64 bits and scales the result. Their last bit records
/// whether any was lost, so that they round as the whole would.
static Value *expandWideToFloat(IRBuilderBase &B, Value *X, Type *To,
                                bool Signed) {
  Type *Wide = X->getType();
  Value *Magnitude =
      Signed ? B.CreateBinaryIntrinsic(Intrinsic::abs, X, B.getFalse()) : X;
  Value *Upper = B.CreateLShr(Magnitude, WordBits);
  Value *Excess = B.CreateSub(
      ConstantInt::get(Wide, Wide->getIntegerBitWidth()),
      B.CreateBinaryIntrinsic(Intrinsic::ctlz, Upper, B.getFalse()));
  Value *Kept = B.CreateLShr(Magnitude, Excess);
  Value *Inexact = B.CreateICmpNE(B.CreateShl(Kept, Excess), Magnitude);
  Kept = B.CreateOr(Kept, B.CreateZExt(Inexact, Wide));
  Value *Result = B.CreateUIToFP(B.CreateTrunc(Kept, B.getInt64Ty()), To);
  // With an excess, the leading bits alone overflow a half.
  if (!To->isHalfTy())
    Result = B.CreateLdexp(Result, B.CreateTrunc(Excess, B.getInt32Ty()));
  if (!Signed)
    return Result;
  Value *Negated = B.CreateFNeg(Result);
  return B.CreateSelect(B.CreateIsNeg(X), Negated, Result);
}

/// Shifts the significand by the exponent.
static Value *expandFloatToWide(IRBuilderBase &B, Value *X, Type *To) {
  const fltSemantics &Format = X->getType()->getFltSemantics();
  unsigned FractionBits = APFloat::semanticsPrecision(Format) - 1;
  uint64_t Bias = APFloat::semanticsMaxExponent(Format);
  uint64_t LeadingOne = uint64_t(1) << FractionBits;

  Value *Bits = B.CreateSExt(
      B.CreateBitCast(X, B.getIntNTy(APFloat::getSizeInBits(Format))), To);
  Value *Significand =
      B.CreateOr(B.CreateAnd(Bits, LeadingOne - 1), LeadingOne);
  Value *Exponent = B.CreateAnd(B.CreateLShr(Bits, FractionBits), 2 * Bias + 1);
  Value *Integral = ConstantInt::get(To, Bias + FractionBits);
  Value *Up = B.CreateShl(Significand, B.CreateSub(Exponent, Integral));
  Value *Down = B.CreateLShr(Significand, B.CreateSub(Integral, Exponent));
  Value *Magnitude =
      B.CreateSelect(B.CreateICmpULT(Exponent, Integral), Down, Up);
  Magnitude =
      B.CreateSelect(B.CreateICmpULT(Exponent, ConstantInt::get(To, Bias)),
                     Constant::getNullValue(To), Magnitude);
  Value *Negated = B.CreateNeg(Magnitude);
  return B.CreateSelect(B.CreateIsNeg(Bits), Negated, Magnitude);
}

Value *scythe::expandWideConversion(IRBuilderBase &B, Instruction &I) {
  if (isa<SIToFPInst, UIToFPInst>(I) && isWide(I.getOperand(0)->getType()))
    return expandWideToFloat(B, I.getOperand(0), I.getType(),
                             isa<SIToFPInst>(I));
  if (isa<FPToSIInst, FPToUIInst>(I) && isWide(I.getType()))
    return expandFloatToWide(B, I.getOperand(0), I.getType());
  return nullptr;
}
