//===- WidenOddIntegers.cpp - Integers of other widths --------------------===//
//
// Each value of an odd width is replaced by one of the next regular width whose
// upper bits are zero.
//
//===----------------------------------------------------------------------===//

#include "SPIRVLegalize.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;
using namespace scythe;
using namespace scythe::spirv;

static unsigned width(const Value *V) {
  return V->getType()->getIntegerBitWidth();
}

static unsigned regularWidth(const Value *V) {
  if (isWideInteger(V->getType()))
    return alignTo(width(V), WidestInteger);
  return width(V) == 1 ? 1 : std::max<unsigned>(8, PowerOf2Ceil(width(V)));
}

static bool isOdd(const Value *V) {
  return V->getType()->isIntegerTy() && width(V) != regularWidth(V);
}

namespace {

class Widener {
public:
  explicit Widener(Function &F) : B(F.getContext()) {}

  /// Returns false if \p I has no expansion.
  bool widen(Instruction &I);
  void finish();

private:
  Type *legalType(const Value *V) {
    return isOdd(V) ? B.getIntNTy(regularWidth(V)) : V->getType();
  }

  Value *zeroExtended(Value *V) {
    if (!isOdd(V))
      return V;
    if (auto *Constant = dyn_cast<ConstantInt>(V))
      return B.getInt(Constant->getValue().zext(regularWidth(V)));
    Value *Known = Widened.lookup(V);
    // What remains is undef or poison.
    return Known ? Known : Constant::getNullValue(legalType(V));
  }

  Value *signExtended(Value *V) {
    if (!isOdd(V))
      return V;
    Value *Wide = zeroExtended(V);
    unsigned Spare = width(Wide) - width(V);
    return B.CreateAShr(B.CreateShl(Wide, Spare), Spare);
  }

  Value *extended(Value *V, bool Signed) {
    return Signed ? signExtended(V) : zeroExtended(V);
  }

  Value *compute(Instruction &I);
  Value *convert(CastInst &Cast);
  Value *accessBytes(Instruction &I);

  IRBuilder<> B;
  MapVector<Value *, Value *> Widened;
};

} // namespace

/// A wider access could touch a neighbour, or leave the allocation.
Value *Widener::accessBytes(Instruction &I) {
  Value *Odd = isa<LoadInst>(I) ? &I : I.getOperand(0);
  Value *Result = Constant::getNullValue(legalType(Odd));
  for (uint64_t Byte = 0; Byte * 8 < width(Odd); ++Byte) {
    Value *Address = B.CreateInBoundsPtrAdd(getLoadStorePointerOperand(&I),
                                            B.getInt64(Byte));
    if (isa<StoreInst>(I)) {
      Value *Shifted = B.CreateLShr(zeroExtended(Odd), Byte * 8);
      Result = B.CreateStore(B.CreateTrunc(Shifted, B.getInt8Ty()), Address,
                             I.isVolatile());
    } else {
      Value *Part = B.CreateLoad(B.getInt8Ty(), Address, I.isVolatile());
      Part = B.CreateShl(B.CreateZExt(Part, Result->getType()), Byte * 8);
      Result = B.CreateOr(Part, Result);
    }
  }
  return Result;
}

Value *Widener::convert(CastInst &Cast) {
  Instruction::CastOps Opcode = Cast.getOpcode();
  if (Opcode == Instruction::BitCast)
    return nullptr;
  bool Signed = Opcode == Instruction::SExt || Opcode == Instruction::SIToFP;
  Value *From = extended(Cast.getOperand(0), Signed);
  if (Cast.isIntegerCast())
    return B.CreateIntCast(From, legalType(&Cast), Signed);
  return B.CreateCast(Opcode, From, legalType(&Cast));
}

/// The upper bits of the result may hold anything.
Value *Widener::compute(Instruction &I) {
  if (isa<LoadInst, StoreInst>(I))
    return accessBytes(I);
  if (auto *Cast = dyn_cast<CastInst>(&I))
    return convert(*Cast);
  if (isa<FreezeInst>(I))
    return zeroExtended(I.getOperand(0));
  if (isa<SelectInst>(I))
    return B.CreateSelect(I.getOperand(0), zeroExtended(I.getOperand(1)),
                          zeroExtended(I.getOperand(2)));
  if (!isa<ICmpInst, BinaryOperator>(I))
    return nullptr;

  auto *Compare = dyn_cast<ICmpInst>(&I);
  bool Signed = Compare ? Compare->isSigned()
                        : is_contained({Instruction::SDiv, Instruction::SRem,
                                        Instruction::AShr},
                                       I.getOpcode());
  Value *X = extended(I.getOperand(0), Signed);
  Value *Y = extended(I.getOperand(1), Signed && !I.isShift());
  return Compare ? B.CreateICmp(Compare->getPredicate(), X, Y)
                 : B.CreateBinOp(cast<BinaryOperator>(I).getOpcode(), X, Y);
}

bool Widener::widen(Instruction &I) {
  B.SetInsertPoint(&I);
  if (auto *Switch = dyn_cast<SwitchInst>(&I)) {
    for (SwitchInst::CaseHandle Case : Switch->cases())
      Case.setValue(cast<ConstantInt>(zeroExtended(Case.getCaseValue())));
    Switch->setCondition(zeroExtended(Switch->getCondition()));
    return true;
  }
  if (isa<PHINode>(I)) {
    Widened[&I] = B.CreatePHI(legalType(&I), I.getNumOperands());
    return true;
  }

  Value *Result = compute(I);
  if (!Result)
    return false;
  if (isOdd(&I))
    Result =
        B.CreateAnd(Result, APInt::getLowBitsSet(width(Result), width(&I)));
  else
    I.replaceAllUsesWith(Result);
  Widened[&I] = Result;
  return true;
}

void Widener::finish() {
  for (auto [Old, New] : Widened)
    if (auto *Phi = dyn_cast<PHINode>(Old))
      for (auto [From, V] : zip(Phi->blocks(), Phi->incoming_values()))
        cast<PHINode>(New)->addIncoming(zeroExtended(V), From);
  for (Value *Old : Widened.keys())
    cast<Instruction>(Old)->dropAllReferences();
  for (Value *Old : Widened.keys())
    cast<Instruction>(Old)->eraseFromParent();
}

Error spirv::widenOddIntegers(Function &F) {
  Widener W(F);
  // Definitions before uses, phis aside.
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F))
    for (Instruction &I : *Block)
      if ((isOdd(&I) || any_of(I.operand_values(), isOdd)) && !W.widen(I))
        return errorIn(I,
                       "uses an integer of an odd width where SPIR-V kernels "
                       "cannot; use one of 8, 16, 32 or 64 bits");
  W.finish();
  return Error::success();
}
