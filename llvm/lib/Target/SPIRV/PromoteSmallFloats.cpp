//===- PromoteSmallFloats.cpp - Compute with bfloat and half as float -----===//
//
// A bfloat is the upper half of a float, and is kept in an i16. SPIR-V has
// half, but the maths library is called only for float and double.
//
//===----------------------------------------------------------------------===//

#include "../SmallFloats.h"
#include "SPIRVLegalize.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace scythe;
using namespace scythe::spirv;

static Type *promoted(Type *Ty) {
  if (auto *Results = dyn_cast<StructType>(Ty))
    return StructType::get(Ty->getContext(),
                           map_to_vector(Results->elements(), promoted));
  return Ty->is16bitFPTy() ? Type::getFloatTy(Ty->getContext()) : Ty;
}

static Value *promote(IRBuilderBase &B, Value *V) {
  if (V->getType()->isHalfTy())
    return B.CreateFPExt(V, B.getFloatTy());
  return V->getType()->isBFloatTy() ? extendBFloat(B, V) : V;
}

static Value *convert(IRBuilderBase &B, Value *V, Type *To) {
  if (V->getType() == To)
    return V;
  if (!To->isStructTy())
    return To->isBFloatTy() ? roundToBFloat(B, V) : B.CreateFPCast(V, To);
  Value *Results = PoisonValue::get(To);
  for (auto [Index, Ty] : enumerate(To->subtypes()))
    Results = B.CreateInsertValue(
        Results, convert(B, B.CreateExtractValue(V, Index), Ty), Index);
  return Results;
}

static bool needsPromotion(const Instruction &I) {
  auto Involves = [&](Type::TypeID ID) {
    auto Is = [&](const Value *V) { return V->getType()->getTypeID() == ID; };
    return Is(&I) || any_of(I.operand_values(), Is);
  };
  if (const auto *Call = dyn_cast<IntrinsicInst>(&I)) {
    // As a float, a half would be rounded twice, or no longer be subnormal.
    bool KeepsHalf = is_contained(
        {Intrinsic::fma, Intrinsic::fmuladd, Intrinsic::is_fpclass},
        Call->getIntrinsicID());
    return Involves(Type::BFloatTyID) ||
           (Involves(Type::HalfTyID) && !KeepsHalf);
  }
  return isa<BinaryOperator, UnaryOperator, FCmpInst, CastInst>(I) &&
         !isa<BitCastInst>(I) && Involves(Type::BFloatTyID);
}

static Value *computeAsFloat(IRBuilderBase &B, Instruction &I) {
  if (!needsPromotion(I))
    return nullptr;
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

void spirv::promoteSmallFloats(Function &F) {
  rewriteInstructions(F, computeAsFloat);

  // What is left only moves a bfloat's bits, and does the same to an i16.
  Type *Bits = Type::getInt16Ty(F.getContext());
  for (Instruction &I : instructions(F)) {
    for (Use &Operand : I.operands())
      if (isa<Constant>(Operand) && Operand->getType()->isBFloatTy())
        Operand = ConstantExpr::getBitCast(cast<Constant>(Operand), Bits);
    if (!I.getType()->isBFloatTy())
      continue;
    if (isa<FPMathOperator>(I))
      I.copyFastMathFlags(FastMathFlags());
    I.mutateType(Bits);
  }
}
