//===- SplitWideIntegers.cpp - Integers of more than 64 bits --------------===//
//
// Each is replaced by its limbs of 64 bits. Earlier steps have made its width a
// multiple of that, and expanded divisions, intrinsics and conversions to and
// from floating point.
//
//===----------------------------------------------------------------------===//

#include "SPIRVBuiltins.h"
#include "SPIRVLegalize.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/CFG.h"

using namespace llvm;
using namespace scythe;
using namespace scythe::spirv;

static constexpr unsigned LimbBits = WidestInteger;

static bool isWide(const Value *V) { return isWideInteger(V->getType()); }

static unsigned numLimbs(const Value *V) {
  return divideCeil(V->getType()->getIntegerBitWidth(), LimbBits);
}

namespace {

/// The least significant comes first.
using Limbs = SmallVector<Value *, 2>;

class Splitter {
public:
  explicit Splitter(Function &F)
      : B(F.getContext()), Limb(B.getIntNTy(LimbBits)),
        Zero(Constant::getNullValue(Limb)) {}

  /// Returns false if \p I has no expansion.
  bool split(Instruction &I);
  void finish();

private:
  Limbs limbsOf(Value *V);
  Limbs mapLimbs(Value *V, function_ref<Value *(unsigned)> Compute) {
    return map_to_vector<2>(seq(numLimbs(V)), Compute);
  }

  Limbs add(Limbs X, const Limbs &Y, bool Subtract = false);
  Limbs multiply(const Limbs &X, const Limbs &Y);
  Limbs shift(Instruction::BinaryOps Opcode, Limbs X, Value *Amount);
  Limbs calculate(BinaryOperator &I);
  Limbs resize(CastInst &Cast);
  Limbs access(Instruction &I);
  Value *compare(ICmpInst &I);
  Limbs compute(Instruction &I);

  IRBuilder<> B;
  Type *Limb;
  Value *Zero;
  MapVector<Value *, Limbs> Split;
};

} // namespace

Limbs Splitter::limbsOf(Value *V) {
  if (!isWide(V))
    return {V};
  if (auto *Constant = dyn_cast<ConstantInt>(V))
    return mapLimbs(V, [&](unsigned N) {
      return B.getInt(Constant->getValue().extractBits(LimbBits, N * LimbBits));
    });
  // What remains is undef or poison.
  return Split.contains(V) ? Split[V] : Limbs(numLimbs(V), Zero);
}

Limbs Splitter::add(Limbs X, const Limbs &Y, bool Subtract) {
  Value *Carry = Zero;
  for (auto [Result, Operand] : zip(X, Y)) {
    Value *Wrapped = B.getFalse();
    for (Value *Term : {Operand, Carry}) {
      Value *Next =
          Subtract ? B.CreateSub(Result, Term) : B.CreateAdd(Result, Term);
      Wrapped =
          B.CreateOr(Wrapped, B.CreateICmpULT(Subtract ? Result : Next, Term));
      Result = Next;
    }
    Carry = B.CreateZExt(Wrapped, Limb);
  }
  return X;
}

/// Long multiplication, with a row for the low and for the high halves.
Limbs Splitter::multiply(const Limbs &X, const Limbs &Y) {
  size_t Size = X.size();
  Limbs Product(Size, Zero);
  for (size_t Row : seq(Size)) {
    Limbs Low(Size, Zero), High(Size, Zero);
    for (size_t Column : seq(Row, Size)) {
      Value *Factors[] = {X[Row], Y[Column - Row]};
      Low[Column] = B.CreateMul(Factors[0], Factors[1]);
      if (Column + 1 != Size && !is_contained(Factors, Zero))
        High[Column + 1] =
            emitPureBuiltin(B, "mul_hi", Limb, Factors, /*Unsigned=*/true);
    }
    Product = add(add(Product, Low), High);
  }
  return Product;
}

Limbs Splitter::shift(Instruction::BinaryOps Opcode, Limbs X, Value *Amount) {
  // Put the limbs in the order in which they leave.
  bool Left = Opcode == Instruction::Shl;
  if (Left)
    std::reverse(X.begin(), X.end());
  Value *Fill =
      Opcode == Instruction::AShr ? B.CreateAShr(X.back(), LimbBits - 1) : Zero;
  auto At = [&](size_t N) { return N < X.size() ? X[N] : Fill; };

  for (size_t Distance = 1; Distance < X.size(); Distance *= 2) {
    Value *Moves = B.CreateIsNotNull(B.CreateAnd(Amount, Distance * LimbBits));
    for (size_t N : seq(X.size()))
      X[N] = B.CreateSelect(Moves, At(N + Distance), X[N]);
  }

  Instruction::BinaryOps Out = Left ? Instruction::Shl : Instruction::LShr;
  Instruction::BinaryOps In = Left ? Instruction::LShr : Instruction::Shl;
  Value *Bits = B.CreateAnd(Amount, LimbBits - 1);
  Value *Rest = B.CreateXor(Bits, LimbBits - 1);
  for (size_t N : seq(X.size())) {
    // In two steps, since a shift by a whole limb is undefined.
    Value *Entering = B.CreateBinOp(In, At(N + 1), B.getIntN(LimbBits, 1));
    Entering = B.CreateBinOp(In, Entering, Rest);
    X[N] = B.CreateOr(B.CreateBinOp(Out, X[N], Bits), Entering);
  }
  if (Left)
    std::reverse(X.begin(), X.end());
  return X;
}

Limbs Splitter::calculate(BinaryOperator &I) {
  Limbs X = limbsOf(I.getOperand(0));
  Limbs Y = limbsOf(I.getOperand(1));
  if (I.isShift())
    return shift(I.getOpcode(), X, Y.front());
  if (I.isBitwiseLogicOp())
    return mapLimbs(&I, [&](unsigned N) {
      return B.CreateBinOp(I.getOpcode(), X[N], Y[N]);
    });
  if (I.getOpcode() == Instruction::Mul)
    return multiply(X, Y);
  assert(!I.isIntDivRem() && "divisions are expanded earlier");
  return add(X, Y, /*Subtract=*/I.getOpcode() == Instruction::Sub);
}

Limbs Splitter::resize(CastInst &Cast) {
  bool Signed = isa<SExtInst>(Cast);
  Limbs X = limbsOf(Cast.getOperand(0));
  X.front() =
      B.CreateIntCast(X.front(), isWide(&Cast) ? Limb : Cast.getType(), Signed);
  X.resize(numLimbs(&Cast),
           Signed ? B.CreateAShr(X.back(), LimbBits - 1) : Zero);
  return X;
}

Limbs Splitter::access(Instruction &I) {
  Value *Whole = isa<LoadInst>(I) ? &I : I.getOperand(0);
  return mapLimbs(Whole, [&](unsigned N) -> Value * {
    uint64_t Offset = N * LimbBits / 8;
    Value *Address = B.CreateInBoundsPtrAdd(getLoadStorePointerOperand(&I),
                                            B.getInt64(Offset));
    Align Alignment = commonAlignment(getLoadStoreAlignment(&I), Offset);
    if (isa<LoadInst>(I))
      return B.CreateAlignedLoad(Limb, Address, Alignment, I.isVolatile());
    return B.CreateAlignedStore(limbsOf(Whole)[N], Address, Alignment,
                                I.isVolatile());
  });
}

/// The highest limb that differs decides. Only the top one has a sign.
Value *Splitter::compare(ICmpInst &I) {
  Limbs X = limbsOf(I.getOperand(0));
  Limbs Y = limbsOf(I.getOperand(1));
  Value *Result = B.CreateICmp(I.getUnsignedPredicate(), X[0], Y[0]);
  for (size_t N : seq<size_t>(1, X.size())) {
    Value *Here = B.CreateICmp(N + 1 == X.size() ? I.getPredicate()
                                                 : I.getUnsignedPredicate(),
                               X[N], Y[N]);
    Result = B.CreateSelect(B.CreateICmpEQ(X[N], Y[N]), Result, Here);
  }
  return Result;
}

Limbs Splitter::compute(Instruction &I) {
  if (auto *Operator = dyn_cast<BinaryOperator>(&I))
    return calculate(*Operator);
  if (auto *Compare = dyn_cast<ICmpInst>(&I))
    return {compare(*Compare)};
  if (isa<TruncInst, ZExtInst, SExtInst>(I))
    return resize(cast<CastInst>(I));
  if (isa<LoadInst, StoreInst>(I))
    return access(I);
  if (isa<FreezeInst>(I))
    return mapLimbs(&I, [&](unsigned N) {
      return B.CreateFreeze(limbsOf(I.getOperand(0))[N]);
    });
  if (isa<SelectInst>(I))
    return mapLimbs(&I, [&](unsigned N) {
      return B.CreateSelect(I.getOperand(0), limbsOf(I.getOperand(1))[N],
                            limbsOf(I.getOperand(2))[N]);
    });
  if (isa<PHINode>(I))
    return mapLimbs(
        &I, [&](unsigned) { return B.CreatePHI(Limb, I.getNumOperands()); });
  return {};
}

bool Splitter::split(Instruction &I) {
  B.SetInsertPoint(&I);
  Limbs Result = compute(I);
  if (Result.empty())
    return false;
  if (!isWide(&I))
    I.replaceAllUsesWith(Result.front());
  Split[&I] = std::move(Result);
  return true;
}

void Splitter::finish() {
  for (auto &[Old, New] : Split)
    if (auto *Phi = dyn_cast<PHINode>(Old))
      for (auto [From, V] : zip(Phi->blocks(), Phi->incoming_values()))
        for (auto [Part, Incoming] : zip(New, limbsOf(V)))
          cast<PHINode>(Part)->addIncoming(Incoming, From);
  for (Value *Old : Split.keys())
    cast<Instruction>(Old)->dropAllReferences();
  for (Value *Old : Split.keys())
    cast<Instruction>(Old)->eraseFromParent();
}

Error spirv::splitWideIntegers(Function &F) {
  Splitter S(F);
  // Definitions before uses, phis aside.
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F))
    for (Instruction &I : *Block)
      if ((isWide(&I) || any_of(I.operand_values(), isWide)) && !S.split(I))
        return errorIn(I, "uses an integer of more than 64 bits where SPIR-V "
                          "kernels cannot; use a narrower one");
  S.finish();
  return Error::success();
}
