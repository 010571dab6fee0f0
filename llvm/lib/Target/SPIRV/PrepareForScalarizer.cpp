//===- PrepareForScalarizer.cpp - Vector operations that it skips ---------===//

#include "SPIRVLegalize.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace scythe;

/// A scalar counts as one lane.
static unsigned numLanes(Type *Ty) {
  auto *Vector = dyn_cast<FixedVectorType>(Ty);
  return Vector ? Vector->getNumElements() : 1;
}

/// Bits \p First to \p First + \p Count of \p V, as an integer.
static Value *extractBits(IRBuilderBase &B, Value *V, unsigned First,
                          unsigned Count) {
  unsigned LaneBits = V->getType()->getScalarSizeInBits();
  Value *Result = B.getIntN(Count, 0);
  for (unsigned Lane = First / LaneBits; Lane * LaneBits < First + Count;
       ++Lane) {
    // Clang pads vectors with poison, which must not spread to other lanes.
    Value *Part = V->getType()->isVectorTy()
                      ? B.CreateFreeze(B.CreateExtractElement(V, Lane))
                      : V;
    Part = B.CreateBitCast(Part, B.getIntNTy(LaneBits));
    unsigned Start = std::max(First, Lane * LaneBits);
    Part = B.CreateLShr(Part, Start - Lane * LaneBits);
    Part = B.CreateZExtOrTrunc(Part, Result->getType());
    Result = B.CreateOr(B.CreateShl(Part, Start - First), Result);
  }
  return Result;
}

static Value *expandBitCast(IRBuilderBase &B, Value *V, Type *To) {
  unsigned LaneBits = To->getScalarSizeInBits();
  Value *Result = PoisonValue::get(To);
  for (unsigned Lane : seq(numLanes(To))) {
    Value *Part = B.CreateBitCast(extractBits(B, V, Lane * LaneBits, LaneBits),
                                  To->getScalarType());
    Result =
        To->isVectorTy() ? B.CreateInsertElement(Result, Part, Lane) : Part;
  }
  return Result;
}

/// The scalarizer skips volatile accesses, and lanes that share a byte.
static Value *accessAsInteger(IRBuilderBase &B, Instruction &I) {
  auto *Ty = dyn_cast<FixedVectorType>(getLoadStoreType(&I));
  if (!Ty || Ty->isPtrOrPtrVectorTy() ||
      (!I.isVolatile() && Ty->getScalarSizeInBits() >= 8 &&
       isPowerOf2_32(Ty->getScalarSizeInBits())))
    return nullptr;
  Type *Bits = B.getIntNTy(Ty->getPrimitiveSizeInBits());
  Value *Address = getLoadStorePointerOperand(&I);
  Align Alignment = getLoadStoreAlignment(&I);
  if (isa<StoreInst>(I))
    return B.CreateAlignedStore(expandBitCast(B, I.getOperand(0), Bits),
                                Address, Alignment, I.isVolatile());
  return expandBitCast(
      B, B.CreateAlignedLoad(Bits, Address, Alignment, I.isVolatile()), Ty);
}

/// The intrinsic that combines two lanes, if \p Reduction takes an extremum.
static Intrinsic::ID extremumOf(Intrinsic::ID Reduction) {
  switch (Reduction) {
  case Intrinsic::vector_reduce_smin:
  case Intrinsic::vector_reduce_smax:
  case Intrinsic::vector_reduce_umin:
  case Intrinsic::vector_reduce_umax:
  case Intrinsic::vector_reduce_fmin:
  case Intrinsic::vector_reduce_fmax:
  case Intrinsic::vector_reduce_fminimum:
  case Intrinsic::vector_reduce_fmaximum:
    return getMinMaxReductionIntrinsicOp(Reduction);
  default:
    return Intrinsic::not_intrinsic;
  }
}

/// LLVM's own expansion takes only lengths that are a power of two.
static Value *expandReduction(IRBuilderBase &B, IntrinsicInst &I) {
  Intrinsic::ID Extremum = extremumOf(I.getIntrinsicID());
  auto Combine = [&](Value *X, Value *Y) {
    if (Extremum)
      return B.CreateBinaryIntrinsic(Extremum, X, Y);
    return B.CreateNAryOp(getArithmeticReductionInstruction(I.getIntrinsicID()),
                          {X, Y});
  };
  Value *Vector = I.getArgOperand(I.arg_size() - 1);
  Value *Result = I.arg_size() == 2 ? I.getArgOperand(0) : nullptr;
  for (unsigned Lane : seq(numLanes(Vector->getType()))) {
    Value *Next = B.CreateExtractElement(Vector, Lane);
    Result = Result ? Combine(Result, Next) : Next;
  }
  return Result;
}

static Value *fenceEachLane(IRBuilderBase &B, Value *Vector) {
  Value *Result = PoisonValue::get(Vector->getType());
  for (unsigned Lane : seq(numLanes(Vector->getType()))) {
    Value *Part = B.CreateExtractElement(Vector, Lane);
    Part = B.CreateArithmeticFence(Part, Part->getType());
    Result = B.CreateInsertElement(Result, Part, Lane);
  }
  return Result;
}

static Value *prepare(IRBuilderBase &B, Instruction &I) {
  if (isa<LoadInst, StoreInst>(I))
    return accessAsInteger(B, I);
  if (isa<BitCastInst>(I) &&
      (I.getType()->isVectorTy() || I.getOperand(0)->getType()->isVectorTy()))
    return expandBitCast(B, I.getOperand(0), I.getType());
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (!Call)
    return nullptr;
  if (Call->getIntrinsicID() == Intrinsic::arithmetic_fence &&
      I.getType()->isVectorTy())
    return fenceEachLane(B, I.getOperand(0));
  if (Call->getCalledFunction()->getName().starts_with("llvm.vector.reduce."))
    return expandReduction(B, *Call);
  return nullptr;
}

void spirv::prepareForScalarizer(Function &F) {
  rewriteInstructions(F, prepare);
}
