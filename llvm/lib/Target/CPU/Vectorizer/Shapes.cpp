//===- Shapes.cpp - How values differ from lane to lane -------------------===//

#include "Shapes.h"

#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace scythe;
using namespace scythe::cpu;

/// Beyond these, a check of a piecewise linear value would mostly fail.
static constexpr int64_t MaxCheckedStride = 64;
static constexpr uint64_t MinPieceLength = 8;

static constexpr StringLiteral ShapeMetadata = "scythe.shape";

void cpu::noteShape(Instruction &I, Shape Form) {
  auto Number = [&](int64_t N) {
    return ConstantAsMetadata::get(
        ConstantInt::getSigned(Type::getInt64Ty(I.getContext()), N));
  };
  if (!Form.isVarying())
    I.setMetadata(
        ShapeMetadata,
        MDNode::get(I.getContext(), {Number(Form.Kind), Number(Form.Stride)}));
}

bool cpu::hasNotedShape(const Instruction &I) {
  return I.hasMetadata(ShapeMetadata);
}

static Shape notedShape(const MDNode &Note) {
  auto Number = [&](unsigned Index) {
    return mdconst::extract<ConstantInt>(Note.getOperand(Index))
        ->getSExtValue();
  };
  return {static_cast<Shape::ShapeKind>(Number(0)), Number(1)};
}

uint64_t cpu::paddedSize(const AllocaInst &Variable) {
  return alignTo(Variable.getAllocationSize(Variable.getDataLayout())
                     .value_or(TypeSize::getZero()),
                 Variable.getAlign());
}

static Shape merge(Shape A, Shape B) {
  if (A.isVarying() || B.isVarying() || A.Stride != B.Stride)
    return Shape::varying();
  return A.Kind > B.Kind ? A : B;
}

bool Shapes::hasUniformOperands(const Instruction &I) const {
  return all_of(I.operand_values(),
                [&](const Value *V) { return of(V).isUniform(); });
}

Shape Shapes::ofPhi(const PHINode &Phi) const {
  if (Order.stepOf(Phi.getParent()).IsJoin)
    return Shape::varying();
  std::optional<Shape> Result;
  for (const Value *V : Phi.incoming_values())
    if (!isa<Instruction>(V) || Known.contains(V))
      Result = merge(Result.value_or(of(V)), of(V));
  return Result.value_or(Shape());
}

Shape Shapes::ofSelect(const Instruction &Select) const {
  Shape A = of(Select.getOperand(1));
  Shape B = of(Select.getOperand(2));
  if (A.Stride == B.Stride && of(Select.getOperand(0)).isUniform())
    return merge(A, B);
  // Such a choice is mostly made at the edge of an array.
  Shape Usual = A.isUniform() ? B : B.isUniform() ? A : merge(A, B);
  if (Usual.isUniform() || Usual.isVarying())
    return Shape::varying();
  return {Shape::MostlyLinear, Usual.Stride};
}

Shape Shapes::ofAddress(const Instruction &GEP) const {
  SmallMapVector<Value *, APInt, 4> Scales;
  APInt Fixed(64, 0);
  if (!cast<GEPOperator>(GEP).collectOffset(GEP.getDataLayout(), 64, Scales,
                                            Fixed))
    return Shape::varying();
  uint64_t Stride = of(GEP.getOperand(0)).Stride;
  for (const auto &[Index, Scale] : Scales) {
    if (!of(Index).isUniform() && !Index->getType()->isIntegerTy(64))
      return Shape::varying();
    Stride += Scale.getZExtValue() * of(Index).Stride;
  }
  return Shape::linear(static_cast<int64_t>(Stride));
}

bool cpu::isPiecewiseLinear(const Instruction &I) {
  return isa<SExtInst, ZExtInst, MinMaxIntrinsic>(I) || I.isIntDivRem() ||
         match(&I, m_Intrinsic<Intrinsic::usub_sat>()) ||
         match(&I, m_Shr(m_Value(), m_ConstantInt())) ||
         match(&I, m_And(m_Value(),
                         m_CombineOr(m_LowBitMask(), m_NegatedPower2())));
}

const Use &Shapes::climbingOperand(const Instruction &I) const {
  bool IsSwapped = isa<MinMaxIntrinsic>(I) && of(I.getOperand(0)).isUniform();
  return I.getOperandUse(IsSwapped ? 1 : 0);
}

Shape Shapes::ofPiecewise(const Instruction &I) const {
  const Use &Climbing = climbingOperand(I);
  int64_t Stride = of(Climbing).Stride;
  unsigned Bits = Climbing->getType()->getIntegerBitWidth();
  if (Stride < 0 || Bits < 16 || Stride > maxIntN(Bits) / 128 ||
      (!isa<CastInst>(I) &&
       !of(I.getOperand(1 - Climbing.getOperandNo())).isUniform()))
    return Shape::varying();

  uint64_t Period = UINT64_MAX;
  bool IsFlat = false;
  const APInt *C = nullptr;
  if (match(&I, m_Shr(m_Value(), m_APInt(C)))) {
    uint64_t Divisor = uint64_t{1} << C->getLimitedValue(Bits - 1);
    IsFlat = Stride % Divisor != 0;
    if (IsFlat)
      Period = Divisor;
    else
      Stride >>= Log2_64(Divisor);
  } else if (match(&I, m_And(m_Value(), m_APInt(C)))) {
    IsFlat = !C->isMask();
    Period = (IsFlat ? -*C : *C + 1).getZExtValue();
  } else if (I.isIntDivRem()) {
    IsFlat = match(&I, m_IDiv(m_Value(), m_Value()));
    if (match(I.getOperand(1), m_APInt(C)))
      Period = C->getZExtValue();
  }
  if (Stride > MaxCheckedStride || Period < Stride * MinPieceLength)
    return Shape::varying();
  return {Shape::MostlyLinear, IsFlat ? 0 : Stride};
}

/// No operand is varying.
Shape Shapes::ofInteger(const Instruction &I) const {
  if (isPiecewiseLinear(I))
    return ofPiecewise(I);
  auto Wrapped = [&](uint64_t Stride) {
    return Shape::linear(
        SignExtend64(Stride, I.getType()->getIntegerBitWidth()));
  };
  uint64_t Left = of(I.getOperand(0)).Stride;
  if (isa<TruncInst, FreezeInst, PtrToIntInst>(I))
    return Wrapped(Left);
  if (!isa<BinaryOperator>(I))
    return Shape::varying();

  uint64_t Right = of(I.getOperand(1)).Stride;
  uint64_t C = 0;
  if (match(&I, m_AddLike(m_Value(), m_Value())))
    return Wrapped(Left + Right);
  if (I.getOpcode() == Instruction::Sub)
    return Wrapped(Left - Right);
  if (match(&I, m_Not(m_Value())))
    return Wrapped(-Left - Right);
  if (match(&I, m_Mul(m_Value(), m_ConstantInt(C))))
    return Wrapped(Left * C);
  if (match(&I, m_Shl(m_Value(), m_ConstantInt(C))) && C < 64)
    return Wrapped(Left << C);
  return Left == 0 && Right == 0 ? Shape::linear(0) : Shape::varying();
}

static bool isIndex(const Type *Ty) {
  return Ty->isPointerTy() ||
         (Ty->isIntegerTy() &&
          is_contained({8U, 16U, 32U, 64U}, Ty->getIntegerBitWidth()));
}

Shape Shapes::infer(const Instruction &I) const {
  if (const auto *Phi = dyn_cast<PHINode>(&I))
    return ofPhi(*Phi);
  if (const MDNode *Note = I.getMetadata(ShapeMetadata))
    return notedShape(*Note);
  if (const auto *Variable = dyn_cast<AllocaInst>(&I))
    return Shape::linear(static_cast<int64_t>(paddedSize(*Variable)));
  if (I.isAtomic() || I.isVolatile() ||
      (isa<CallBase>(I) && I.mayReadOrWriteMemory()))
    return Shape::varying();
  if (hasUniformOperands(I))
    return {};
  if (!isIndex(I.getType()))
    return Shape::varying();
  if (isa<SelectInst>(I))
    return ofSelect(I);

  Shape::ShapeKind Worst = Shape::Linear;
  for (const Value *Operand : I.operand_values())
    Worst = std::max(Worst, of(Operand).Kind);
  if (Worst == Shape::Varying || isa<LoadInst>(I))
    return Shape::varying();
  Shape Result = isa<GetElementPtrInst>(I)    ? ofAddress(I)
                 : I.getType()->isIntegerTy() ? ofInteger(I)
                                              : Shape::varying();
  Result.Kind = std::max(Result.Kind, Worst);
  return Result;
}

Shapes::Shapes(Function &F, const LoopInfo &Loops, const ShapeMap &Given)
    : Order(F, Loops), Known(Given) {
  // From the hope that all is uniform, down to what is true.
  for (bool Changed = true; std::exchange(Changed, false);) {
    Order.plan(
        [&](const Instruction &Branch) { return !hasUniformOperands(Branch); });
    for (const Schedule::Step &S : Order.steps()) {
      if (!S.Block)
        continue;
      for (const Instruction &I : *S.Block) {
        if (I.getType()->isVoidTy() || Given.contains(&I))
          continue;
        Shape New = infer(I);
        auto [Old, IsFirst] = Known.try_emplace(&I, New);
        New = merge(Old->second, New);
        Changed |= IsFirst || New.Kind != Old->second.Kind;
        Old->second = New;
      }
    }
  }
}
