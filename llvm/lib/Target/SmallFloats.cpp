//===- SmallFloats.cpp - Conversions of bfloat and half, spelt out --------===//

#include "SmallFloats.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace scythe;

/// How many more bits a float's fraction has.
static constexpr unsigned DroppedForBFloat = 16, DroppedForHalf = 13;
/// The difference between float's bias and half's, in a float's exponent.
static constexpr uint32_t HalfRebias = (127 - 15) << 23;
static constexpr uint32_t FloatInfinity = 0x7F800000, HalfInfinity = 0x7C00;
static constexpr uint32_t HalfSign = 0x8000, SmallestNormalHalf = 0x400;

/// A scalar \p Element, or a vector of them as long as \p V.
static Type *shapedLike(Value *V, Type *Element) {
  return V->getType()->getWithNewType(Element);
}

static Value *word(IRBuilderBase &B, Value *Shape, uint32_t Bits) {
  return ConstantInt::get(shapedLike(Shape, B.getInt32Ty()), Bits);
}

static Value *toWord(IRBuilderBase &B, Value *V) {
  Type *Bits = B.getIntNTy(V->getType()->getScalarSizeInBits());
  return B.CreateZExt(B.CreateBitCast(V, shapedLike(V, Bits)),
                      shapedLike(V, B.getInt32Ty()));
}

static Value *fromWord(IRBuilderBase &B, Value *Word, Type *Element) {
  Type *Bits = B.getIntNTy(Element->getScalarSizeInBits());
  return B.CreateBitCast(B.CreateTrunc(Word, shapedLike(Word, Bits)),
                         shapedLike(Word, Element));
}

static Value *shiftRightToEven(IRBuilderBase &B, Value *Word, unsigned Shift) {
  Value *IsOdd = B.CreateAnd(B.CreateLShr(Word, Shift), 1);
  Value *Bias = B.CreateAdd(IsOdd, word(B, Word, (1U << (Shift - 1)) - 1));
  return B.CreateLShr(B.CreateAdd(Word, Bias), Shift);
}

static Value *extendBFloat(IRBuilderBase &B, Value *V) {
  return fromWord(B, B.CreateShl(toWord(B, V), DroppedForBFloat),
                  B.getFloatTy());
}

Value *scythe::extendHalf(IRBuilderBase &B, Value *V) {
  Type *Float = shapedLike(V, B.getFloatTy());
  Value *Bits = toWord(B, V);
  Value *Magnitude = B.CreateAnd(Bits, HalfSign - 1);
  Value *Result = B.CreateAdd(B.CreateShl(Magnitude, DroppedForHalf),
                              word(B, V, HalfRebias));

  Value *NotFinite = B.CreateOr(Result, FloatInfinity);
  Result = B.CreateSelect(B.CreateICmpULT(Magnitude, word(B, V, HalfInfinity)),
                          Result, NotFinite);
  Value *Subnormal = toWord(B, B.CreateFMul(B.CreateSIToFP(Magnitude, Float),
                                            ConstantFP::get(Float, 0x1p-24)));
  Result =
      B.CreateSelect(B.CreateICmpULT(Magnitude, word(B, V, SmallestNormalHalf)),
                     Subnormal, Result);

  Value *Sign = B.CreateShl(B.CreateAnd(Bits, HalfSign), 16);
  return fromWord(B, B.CreateOr(Result, Sign), B.getFloatTy());
}

Value *scythe::roundToOddFloat(IRBuilderBase &B, Value *V) {
  Value *Nearest = B.CreateFPTrunc(V, shapedLike(V, B.getFloatTy()));
  if (Nearest == V)
    return V;
  Value *Bits = toWord(B, Nearest);
  Value *Exact = B.CreateUnaryIntrinsic(Intrinsic::fabs, V);
  Value *Rounded = B.CreateUnaryIntrinsic(Intrinsic::fabs,
                                          B.CreateFPExt(Nearest, V->getType()));
  Bits = B.CreateSub(Bits, toWord(B, B.CreateFCmpOGT(Rounded, Exact)));
  Bits = B.CreateOr(Bits, toWord(B, B.CreateFCmpONE(Rounded, Exact)));
  return fromWord(B, Bits, B.getFloatTy());
}

static Value *roundToBFloat(IRBuilderBase &B, Value *V) {
  constexpr uint32_t QuietBit = 0x40;
  Value *Bits = toWord(B, roundToOddFloat(B, V));
  Value *Rounded = shiftRightToEven(B, Bits, DroppedForBFloat);
  Value *Quiet = B.CreateOr(B.CreateLShr(Bits, DroppedForBFloat), QuietBit);
  return fromWord(B, B.CreateSelect(B.CreateFCmpUNO(V, V), Quiet, Rounded),
                  B.getBFloatTy());
}

Value *scythe::roundToHalf(IRBuilderBase &B, Value *V) {
  constexpr uint32_t QuietNaN = 0x7E00;
  Value *Bits = toWord(B, roundToOddFloat(B, V));
  Value *Magnitude = B.CreateAnd(Bits, INT32_MAX);
  auto IsBelow = [&](uint32_t Limit) {
    return B.CreateICmpULT(Magnitude, word(B, V, Limit));
  };

  Value *Result = shiftRightToEven(
      B, B.CreateSub(Magnitude, word(B, V, HalfRebias)), DroppedForHalf);
  Result =
      B.CreateSelect(IsBelow(HalfRebias + (HalfInfinity << DroppedForHalf)),
                     Result, word(B, V, HalfInfinity));

  // The last place of 0.5 is a subnormal half's, so adding it does the
  // rounding.
  Value *Offset = ConstantFP::get(shapedLike(V, B.getFloatTy()), 0.5);
  Value *Sum = B.CreateFAdd(fromWord(B, Magnitude, B.getFloatTy()), Offset);
  Value *Subnormal = B.CreateSub(toWord(B, Sum), toWord(B, Offset));
  Result = B.CreateSelect(
      IsBelow(HalfRebias + (SmallestNormalHalf << DroppedForHalf)), Subnormal,
      Result);

  Value *Payload =
      B.CreateAnd(B.CreateLShr(Magnitude, DroppedForHalf), HalfSign - 1);
  Value *NaN = B.CreateOr(Payload, QuietNaN);
  Result = B.CreateSelect(IsBelow(FloatInfinity + 1), Result, NaN);

  Value *Sign = B.CreateAnd(B.CreateLShr(Bits, 16), HalfSign);
  return fromWord(B, B.CreateOr(Result, Sign), B.getHalfTy());
}

static Type *promoted(Type *Ty) {
  if (auto *Results = dyn_cast<StructType>(Ty))
    return StructType::get(Ty->getContext(),
                           map_to_vector(Results->elements(), promoted));
  return Ty->getScalarType()->is16bitFPTy()
             ? Ty->getWithNewType(Type::getFloatTy(Ty->getContext()))
             : Ty;
}

static Value *promote(IRBuilderBase &B, Value *V) {
  return V->getType()->getScalarType()->isBFloatTy()
             ? extendBFloat(B, V)
             : B.CreateFPExt(V, promoted(V->getType()));
}

static Value *convert(IRBuilderBase &B, Value *V, Type *To) {
  if (V->getType() == To)
    return V;
  if (!To->isStructTy())
    return To->getScalarType()->isBFloatTy() ? roundToBFloat(B, V)
                                             : B.CreateFPCast(V, To);
  Value *Results = PoisonValue::get(To);
  for (auto [Index, Ty] : enumerate(To->subtypes()))
    Results = B.CreateInsertValue(
        Results, convert(B, B.CreateExtractValue(V, Index), Ty), Index);
  return Results;
}

bool scythe::computesWith(const Instruction &I, Type::TypeID ID) {
  auto Is = [&](const Value *V) {
    return V->getType()->getScalarType()->getTypeID() == ID;
  };
  bool Computes =
      isa<IntrinsicInst>(I)
          ? !I.mayReadOrWriteMemory()
          : isa<BinaryOperator, UnaryOperator, FCmpInst, CastInst>(I) &&
                !isa<BitCastInst>(I);
  return Computes && (Is(&I) || any_of(I.operand_values(), Is));
}

Value *scythe::computeAsFloat(IRBuilderBase &B, Instruction &I) {
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  auto Operands = map_to_vector(Call ? Call->args() : I.operands(),
                                [&](Value *V) { return promote(B, V); });
  Type *Ty = promoted(I.getType());
  Value *Result = nullptr;
  if (Call)
    Result = B.CreateIntrinsic(Ty, Call->getIntrinsicID(), Operands);
  else if (isa<FPExtInst, FPTruncInst>(I))
    Result = Operands[0];
  else if (auto *Cast = dyn_cast<CastInst>(&I))
    Result = B.CreateCast(Cast->getOpcode(), Operands[0], Ty);
  else if (auto *Compare = dyn_cast<FCmpInst>(&I))
    Result = B.CreateFCmp(Compare->getPredicate(), Operands[0], Operands[1]);
  else
    Result = B.CreateNAryOp(I.getOpcode(), Operands);
  return convert(B, Result, I.getType());
}
