//===- ExpandOperations.cpp - What SPIR-V has no instruction for ----------===//

#include "../Expansions.h"
#include "SPIRVLegalize.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/IntegerDivision.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace scythe;
using namespace scythe::spirv;

/// SPIR-V's bool has logical operators, but no arithmetic and no size.
static Value *expandOnBool(IRBuilderBase &B, Instruction &I) {
  Type *Byte = B.getInt8Ty();
  if (isa<LoadInst>(I) && I.getType()->isIntegerTy(1))
    return B.CreateTrunc(B.CreateLoad(Byte, I.getOperand(0), I.isVolatile()),
                         I.getType());
  if (!isa<StoreInst, BinaryOperator, ICmpInst>(I) || I.isBitwiseLogicOp() ||
      !I.getOperand(0)->getType()->isIntegerTy(1))
    return nullptr;
  if (isa<StoreInst>(I))
    return B.CreateStore(B.CreateZExt(I.getOperand(0), Byte), I.getOperand(1),
                         I.isVolatile());

  // Sign extension keeps both the signed and the unsigned order.
  Value *X = B.CreateSExt(I.getOperand(0), Byte);
  Value *Y = B.CreateSExt(I.getOperand(1), Byte);
  if (auto *Compare = dyn_cast<ICmpInst>(&I))
    return B.CreateICmp(Compare->getPredicate(), X, Y);
  return B.CreateTrunc(B.CreateBinOp(cast<BinaryOperator>(I).getOpcode(), X, Y),
                       I.getType());
}

/// Switches on the number of the case that matches.
static void numberCases(IRBuilderBase &B, SwitchInst &Switch) {
  Value *Matching = B.getInt32(Switch.getNumCases());
  for (SwitchInst::CaseHandle Case : Switch.cases()) {
    ConstantInt *Number = B.getInt32(Case.getCaseIndex());
    Value *Matches = B.CreateICmpEQ(Switch.getCondition(), Case.getCaseValue());
    Matching = B.CreateSelect(Matches, Number, Matching);
    Case.setValue(Number);
  }
  Switch.setCondition(Matching);
}

static Value *expand(IRBuilderBase &B, Instruction &I) {
  if (auto *Switch = dyn_cast<SwitchInst>(&I)) {
    Type *Ty = Switch->getCondition()->getType();
    if (Ty->isIntegerTy(1) || isWideInteger(Ty))
      numberCases(B, *Switch);
    return nullptr;
  }
  if (match(&I, m_Freeze(m_Undef())))
    return Constant::getNullValue(I.getType());
  // Spares a wide integer the loop of a division.
  if (const APInt *Divisor; match(&I, m_URem(m_Value(), m_Power2(Divisor))))
    return B.CreateAnd(I.getOperand(0), *Divisor - 1);
  if (match(&I, m_Intrinsic<Intrinsic::ptrmask>()))
    return expandPointerMask(B, cast<IntrinsicInst>(I));
  for (auto *Rule :
       {expandOnBool, expandIntegerIntrinsic, expandFloatOperation})
    if (Value *Expanded = Rule(B, I))
      return Expanded;
  return nullptr;
}

static void expandWideDivisions(Function &F) {
  SmallVector<BinaryOperator *> Divisions;
  for (Instruction &I : instructions(F))
    if (I.isIntDivRem() && isWideInteger(I.getType()))
      Divisions.push_back(cast<BinaryOperator>(&I));
  for (BinaryOperator *I : Divisions) {
    if (is_contained({Instruction::SDiv, Instruction::UDiv}, I->getOpcode()))
      expandDivision(I);
    else
      expandRemainder(I);
  }
}

void spirv::expandOperations(Function &F) {
  // A funnel shift takes a remainder, and a division counts leading zeros.
  rewriteInstructions(F, expand);
  expandWideDivisions(F);
  rewriteInstructions(F, expand);
}

void spirv::separateCasts(Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (!isa<ZExtInst>(I) || I.getType()->isIntegerTy(WidestInteger) ||
        !isa<TruncInst, ZExtInst>(I.getOperand(0)))
      continue;
    IRBuilder<> B(&I);
    Value *Wide = B.CreateZExt(I.getOperand(0), B.getIntNTy(WidestInteger));
    I.replaceAllUsesWith(B.CreateTrunc(Wide, I.getType()));
    I.eraseFromParent();
  }
}
