//===- NarrowIndices.cpp - Indices of type int that a driver can follow ---===//
//
// A driver sees that neighbouring work-items access neighbouring elements only
// if an `int` index starts from the id itself. CUDA's idiom, an `int` made from
// `group * size + local_id`, instead narrows a sum of 64 bits.
//
//===----------------------------------------------------------------------===//

#include "SPIRVBuiltins.h"
#include "SPIRVLegalize.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace scythe;

/// Whether \p V is an id along the fastest axis, or adds something to one.
static bool stepsWithID(Value *V, unsigned Depth = 0) {
  if (auto *Call = dyn_cast<CallInst>(V))
    return spirv::isWorkItemID(*Call) &&
           match(Call->getArgOperand(0), m_Zero());
  Value *Left = nullptr, *Right = nullptr;
  if (Depth == MaxAnalysisRecursionDepth)
    return false;
  if (match(V, m_Add(m_Value(Left), m_Value(Right))))
    return stepsWithID(Left, Depth + 1) || stepsWithID(Right, Depth + 1);
  return match(V, m_Sub(m_Value(Left), m_Value())) &&
         stepsWithID(Left, Depth + 1);
}

static Value *narrowIndex(IRBuilderBase &B, Instruction &I) {
  Type *Int = B.getInt32Ty();
  BinaryOperator *Sum = nullptr;
  if (I.getType() == Int && match(&I, m_Trunc(m_BinOp(Sum))) &&
      stepsWithID(Sum)) {
    Value *Left = B.CreateTrunc(Sum->getOperand(0), Int);
    Value *Right = B.CreateTrunc(Sum->getOperand(1), Int);
    return B.CreateBinOp(Sum->getOpcode(), Left, Right);
  }

  // InstCombine's spelling of an `int` that is widened again, and scaled.
  Value *Wide = nullptr;
  uint64_t Shift = 0;
  if (I.getType()->isIntegerTy(64) &&
      match(&I, m_AShr(m_Shl(m_Value(Wide), m_SpecificInt(32)),
                       m_ConstantInt(Shift))) &&
      Shift <= 32 && stepsWithID(Wide))
    return B.CreateShl(B.CreateSExt(B.CreateTrunc(Wide, Int), I.getType()),
                       32 - Shift);
  return nullptr;
}

void spirv::narrowIndices(Function &F) { rewriteInstructions(F, narrowIndex); }
