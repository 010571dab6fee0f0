//===- ExpandFloatOperations.cpp - Extrema, conversions, contraction ------===//

#include "SPIRVLegalize.h"

#include "scythe/IR/WideConversions.h"
#include "llvm/ADT/APSInt.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace scythe;
using namespace scythe::spirv;

static Value *bitsOf(IRBuilderBase &B, Value *X) {
  return B.CreateBitCast(X, B.getIntNTy(X->getType()->getScalarSizeInBits()));
}

static Value *replaceNaN(IRBuilderBase &B, Value *X, Value *Instead) {
  return B.CreateSelect(B.CreateFCmpUNO(X, X), Instead, X);
}

/// Unlike OpenCL's fmin and fmax, keeps a NaN and orders -0 before +0.
static Value *expandExtremum(IRBuilderBase &B, Value *X, Value *Y, bool IsMin) {
  Value *XIsNegative = B.CreateIsNeg(bitsOf(B, X));
  Value *Equal = B.CreateFCmpOEQ(X, Y);
  Value *XIsLess = B.CreateSelect(Equal, XIsNegative, B.CreateFCmpOLT(X, Y));
  Value *Ordered = B.CreateSelect(XIsLess, IsMin ? X : Y, IsMin ? Y : X);
  return B.CreateSelect(B.CreateFCmpUNO(X, Y), ConstantFP::getNaN(X->getType()),
                        Ordered);
}

/// The code generator would not saturate.
static Value *expandSaturatingCast(IRBuilderBase &B, Value *X, Type *To,
                                   bool Signed) {
  Value *Result = Signed ? B.CreateFPToSI(X, To) : B.CreateFPToUI(X, To);
  auto Clamp = [&](const APSInt &Limit, CmpInst::Predicate Beyond) {
    APFloat Bound(X->getType()->getFltSemantics());
    Bound.convertFromAPInt(Limit, Signed, APFloat::rmTowardZero);
    Value *IsOutside =
        B.CreateFCmp(Beyond, X, ConstantFP::get(X->getType(), Bound));
    Result = B.CreateSelect(IsOutside, B.getInt(Limit), Result);
  };
  unsigned Bits = To->getIntegerBitWidth();
  Clamp(APSInt::getMinValue(Bits, !Signed), CmpInst::FCMP_OLT);
  Clamp(APSInt::getMaxValue(Bits, !Signed), CmpInst::FCMP_OGT);
  return B.CreateSelect(B.CreateFCmpUNO(X, X), Constant::getNullValue(To),
                        Result);
}

/// SPIR-V allows contraction for a whole kernel or not at all. The code
/// generator forbids it, so what the source allows is fused here.
static Value *contract(IRBuilderBase &B, Instruction &Sum) {
  for (unsigned Side : {0, 1}) {
    Value *X, *Y;
    if (!match(Sum.getOperand(Side),
               m_OneUse(m_FMul(m_Value(X), m_Value(Y)))) ||
        !cast<Instruction>(Sum.getOperand(Side))->hasAllowContract())
      continue;
    Value *Addend = Sum.getOperand(1 - Side);
    if (Sum.getOpcode() == Instruction::FSub) {
      Value *&Subtracted = Side == 0 ? Addend : X;
      Subtracted = B.CreateFNeg(Subtracted);
    }
    return B.CreateFMA(X, Y, Addend, &Sum);
  }
  return nullptr;
}

static Value *expandIntrinsic(IRBuilderBase &B, IntrinsicInst &I) {
  switch (Intrinsic::ID ID = I.getIntrinsicID()) {
  case Intrinsic::minimum:
  case Intrinsic::maximum:
    return expandExtremum(B, I.getOperand(0), I.getOperand(1),
                          ID == Intrinsic::minimum);
  case Intrinsic::minimumnum:
  case Intrinsic::maximumnum: {
    Value *X = replaceNaN(B, I.getOperand(0), I.getOperand(1));
    return expandExtremum(B, X, replaceNaN(B, I.getOperand(1), X),
                          ID == Intrinsic::minimumnum);
  }
  case Intrinsic::canonicalize:
    return replaceNaN(B, I.getOperand(0), ConstantFP::getQNaN(I.getType()));
  case Intrinsic::nearbyint:
    return B.CreateUnaryIntrinsic(Intrinsic::rint, I.getOperand(0));
  case Intrinsic::fptosi_sat:
  case Intrinsic::fptoui_sat:
    return expandSaturatingCast(B, I.getOperand(0), I.getType(),
                                ID == Intrinsic::fptosi_sat);
  default:
    return nullptr;
  }
}

Value *spirv::expandFloatOperation(IRBuilderBase &B, Instruction &I) {
  if (auto *Call = dyn_cast<IntrinsicInst>(&I))
    return expandIntrinsic(B, *Call);
  if (Value *Converted = expandWideConversion(B, I))
    return Converted;
  if (is_contained({Instruction::FAdd, Instruction::FSub}, I.getOpcode()) &&
      I.hasAllowContract())
    return contract(B, I);
  return nullptr;
}
