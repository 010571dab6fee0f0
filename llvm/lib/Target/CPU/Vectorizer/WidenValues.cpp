//===- WidenValues.cpp - Arithmetic for many lanes ------------------------===//

#include "Widener.h"

#include "VectorMath.h"

#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/VectorTypeUtils.h"

using namespace llvm;
using namespace scythe::cpu;

Type *Widener::vectorType(Type *Ty) const {
  return toVectorizedTy(Ty, ElementCount::getFixed(Lanes));
}

Value *Widener::asBits(Value *Flags) {
  return B.CreateBitCast(Flags, B.getIntNTy(Lanes));
}

Value *Widener::any(Value *Flags) { return B.CreateIsNotNull(asBits(Flags)); }

Value *Widener::all(Value *Flags) {
  return B.CreateIsNull(asBits(B.CreateLogicalAnd(Mask, B.CreateNot(Flags))));
}

Value *Widener::firstActiveLane() {
  if (Mask == LoopMasks[nullptr])
    return B.getInt64(0);
  return B.CreateZExt(
      B.CreateBinaryIntrinsic(Intrinsic::cttz, asBits(Mask), B.getTrue()),
      B.getInt64Ty());
}

Value *Widener::advance(Value *Base, int64_t Stride, Value *Count) {
  Type *Ty = Base->getType();
  Type *OffsetType =
      Count->getType()->getWithNewType(Ty->isPointerTy() ? B.getInt64Ty() : Ty);
  Value *Offset = B.CreateMul(B.CreateZExtOrTrunc(Count, OffsetType),
                              ConstantInt::getSigned(OffsetType, Stride));
  if (Ty->isPointerTy())
    return B.CreatePtrAdd(Base, Offset);
  return B.CreateAdd(OffsetType->isVectorTy() ? B.CreateVectorSplat(Lanes, Base)
                                              : Base,
                     Offset);
}

Value *Widener::spread(Value *Base, int64_t Stride) {
  if (Stride == 0)
    return B.CreateVectorSplat(Lanes, Base);
  return advance(Base, Stride, B.CreateStepVector(vectorType(B.getInt64Ty())));
}

Value *Widener::base(Value *V) {
  return isa<Instruction, Argument>(V) ? Values.at(V).Base : V;
}

Value *Widener::isLinear(Value *V) {
  return Known.of(V).isExact() ? B.getTrue() : Values.at(V).IsLinear;
}

Value *Widener::vector(Value *V) {
  Shape Form = Known.of(V);
  return Form.isExact() ? spread(base(V), Form.Stride) : Values.at(V).Vector;
}

Value *Widener::inLane(Value *V, Value *Lane) {
  Shape Form = Known.of(V);
  if (!Form.isExact())
    return B.CreateExtractElement(vector(V), Lane);
  return Form.isUniform() ? base(V) : advance(base(V), Form.Stride, Lane);
}

Instruction *Widener::copy(Instruction &I,
                           function_ref<Value *(Use &)> Operand) {
  Instruction *Copy = I.clone();
  for (Use &U : I.operands())
    Copy->setOperand(U.getOperandNo(), Operand(U));
  return B.Insert(Copy, I.getName());
}

static bool isSigned(const Instruction &I) {
  if (const auto *Extreme = dyn_cast<MinMaxIntrinsic>(&I))
    return Extreme->isSigned();
  return is_contained<unsigned>({Instruction::SExt, Instruction::AShr,
                                 Instruction::SDiv, Instruction::SRem},
                                I.getOpcode());
}

/// No quotient of 32-bit numbers is so near a whole number as to round to it.
Value *Widener::divideAsDouble(Instruction &I) {
  Value *X = vector(I.getOperand(0));
  Value *Y = vector(I.getOperand(1));
  auto Convert = [&](Value *V) {
    return B.CreateCast(isSigned(I) ? Instruction::SIToFP : Instruction::UIToFP,
                        V, vectorType(B.getDoubleTy()));
  };
  Value *Dividend = Convert(X);
  Value *Quotient =
      B.CreateCast(isSigned(I) ? Instruction::FPToSI : Instruction::FPToUI,
                   B.CreateFDiv(Dividend, Convert(Y)), X->getType());
  if (I.getOpcode() == Instruction::SDiv || I.getOpcode() == Instruction::UDiv)
    return Quotient;
  return B.CreateSub(X, B.CreateMul(Quotient, Y));
}

Value *Widener::widen(Instruction &I) {
  if (isDivisionByDouble(I))
    return divideAsDouble(I);
  Type *Ty = vectorType(I.getType());
  if (auto *Call = dyn_cast<IntrinsicInst>(&I)) {
    Intrinsic::ID ID = Call->getIntrinsicID();
    SmallVector<Value *> Args;
    for (Use &Arg : Call->args())
      Args.push_back(
          isVectorIntrinsicWithScalarOpAtArg(ID, Arg.getOperandNo(), nullptr)
              ? base(Arg)
              : vector(Arg));
    return B.CreateIntrinsic(Ty, ID, Args,
                             isa<FPMathOperator>(I) ? &I : nullptr);
  }

  Instruction *Copy = copy(I, [&](Use &Operand) {
    bool MayBeScalar = isa<GetElementPtrInst>(I) ||
                       (isa<SelectInst>(I) && Operand.getOperandNo() == 0);
    if (MayBeScalar && Known.of(Operand).isUniform())
      return base(Operand);
    // An inactive lane must not trap.
    auto *Constant = dyn_cast<ConstantInt>(Operand);
    if (I.isIntDivRem() && Operand.getOperandNo() == 1 &&
        (!Constant || Constant->isMinusOne()))
      return B.CreateSelect(Mask, vector(Operand), ConstantInt::get(Ty, 1));
    return vector(Operand);
  });
  Copy->mutateType(Ty);
  Copy->dropUnknownNonDebugMetadata(LLVMContext::MD_fpmath);
  return Copy;
}

Widener::Parts Widener::linearSelect(Instruction &Select) {
  Value *Condition = Select.getOperand(0);
  Value *Picks[2];
  if (Known.of(Condition).isUniform()) {
    Picks[0] = base(Condition);
    Picks[1] = B.CreateNot(Picks[0]);
  } else {
    Value *Flags = B.CreateFreeze(vector(Condition));
    Picks[0] = all(Flags);
    Picks[1] = all(B.CreateNot(Flags));
  }
  Parts Chosen = {nullptr, B.getFalse()};
  for (auto [Side, IsPicked] :
       zip_equal(drop_begin(Select.operands()), Picks)) {
    if (Known.of(Side).Stride != Known.of(&Select).Stride)
      continue;
    Chosen.Base = Chosen.Base
                      ? B.CreateSelect(IsPicked, base(Side), Chosen.Base)
                      : base(Side);
    Chosen.IsLinear = B.CreateSelect(IsPicked, isLinear(Side), Chosen.IsLinear);
  }
  return Chosen;
}

/// If the operand does not wrap round between the first lane and the last, the
/// result climbs by the whole distance only if it does so at every step.
Widener::Parts Widener::linearPiece(Instruction &I) {
  const Use &Operand = Known.climbingOperand(I);
  Value *First = base(Operand);
  int64_t Stride = Known.of(Operand).Stride;
  unsigned Bits = First->getType()->getIntegerBitWidth();
  APInt Top =
      isSigned(I) ? APInt::getSignedMaxValue(Bits) : APInt::getMaxValue(Bits);
  Value *Holds = B.CreateLogicalAnd(
      isLinear(Operand),
      B.CreateICmp(isSigned(I) ? CmpInst::ICMP_SLE : CmpInst::ICMP_ULE, First,
                   B.getInt(Top - (Stride * (Lanes - 1)))));

  // An inactive lane may hold the one number that cannot be divided by -1.
  Value *Divisor = nullptr;
  if (I.isIntDivRem() && isSigned(I)) {
    Value *Given = base(I.getOperand(1));
    Divisor = B.CreateBinaryIntrinsic(Intrinsic::smax, Given,
                                      ConstantInt::get(I.getType(), 1));
    Holds = B.CreateLogicalAnd(Holds, B.CreateICmpEQ(Divisor, Given));
  }
  auto ResultAt = [&](Value *X) {
    Instruction *Copy = copy(I, [&](Use &U) {
      return &U == &Operand ? X : Divisor ? Divisor : base(U);
    });
    Copy->dropPoisonGeneratingAnnotations();
    Copy->dropUBImplyingAttrsAndMetadata();
    return Copy;
  };
  Value *Base = ResultAt(First);
  if (isa<CastInst>(I) || Stride == 0)
    return {Base, Holds};
  Value *LastLane = B.getInt64(Lanes - 1);
  Value *Last = ResultAt(advance(First, Stride, LastLane));
  Value *Expected = advance(Base, Known.of(&I).Stride, LastLane);
  return {Base, B.CreateLogicalAnd(Holds, B.CreateICmpEQ(Last, Expected))};
}

void Widener::emitLinear(Instruction &I) {
  Parts New;
  if (isa<SelectInst>(I)) {
    New = linearSelect(I);
  } else if (isPiecewiseLinear(I)) {
    New = linearPiece(I);
  } else {
    // The flags hold for active lanes alone.
    if (auto *Or = dyn_cast<PossiblyDisjointInst>(&I); Or && Or->isDisjoint()) {
      New.Base = B.CreateAdd(base(I.getOperand(0)), base(I.getOperand(1)));
    } else {
      Instruction *Copy = copy(I, [&](Use &U) { return base(U); });
      Copy->dropPoisonGeneratingAnnotations();
      New.Base = Copy;
    }
    New.IsLinear = B.getTrue();
    for (Value *Operand : I.operand_values())
      if (!Known.of(Operand).isExact())
        New.IsLinear =
            New.IsLinear == B.getTrue()
                ? isLinear(Operand)
                : B.CreateLogicalAnd(New.IsLinear, isLinear(Operand));
  }

  Shape Form = Known.of(&I);
  if (I.isIntDivRem())
    New.Vector = choose(
        New.IsLinear, [&] { return spread(New.Base, Form.Stride); },
        [&] { return widen(I); });
  else if (!Form.isExact())
    New.Vector = widen(I);
  Values[&I] = New;
}

void Widener::emit(Instruction &I) {
  if (auto *Variable = dyn_cast<AllocaInst>(&I))
    return emitAlloca(*Variable);
  Value *Vector = nullptr;
  switch (Plan.methodFor(I)) {
  case Method::Once: {
    Value *Base = copy(I, [&](Use &U) { return base(U); });
    Values[&I].Base = Base;
    return;
  }
  case Method::Access:
    return emitAccess(I);
  case Method::Widen:
    if (!Known.of(&I).isVarying())
      return emitLinear(I);
    Vector = widen(I);
    break;
  case Method::Library: {
    // The library is slow for odd arguments, as an inactive lane may have.
    SmallVector<Value *, 2> Args;
    for (Value *Arg : cast<CallInst>(I).args())
      Args.push_back(B.CreateSelect(
          Mask, vector(Arg), ConstantFP::get(vectorType(I.getType()), 0.5)));
    Vector = callVectorMath(B, cast<CallInst>(I), Args, Plan.Unit.RegisterBits);
    break;
  }
  case Method::EachLane:
    Vector = forEachLane(I.getType(), [&](Value *Lane) {
      return copy(I, [&](Use &Operand) { return inLane(Operand, Lane); });
    });
    break;
  case Method::Impossible:
    llvm_unreachable("the strategy was checked");
  }
  Values[&I].Vector = Vector;
}
