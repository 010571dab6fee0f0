//===- HidePrivateFills.cpp - No constant fills of private arrays ---------===//
//
// Intel's CPU driver interleaves the arrays of neighbouring work-items, and
// then misplaces a memset of a part of one. So the zeros of
// `int a[8] = {x, y, z, w}` are lost. It makes such a memset by itself, from a
// whole one or from stores, so it must not see that they store the same.
//
//===----------------------------------------------------------------------===//

#include "SPIRVBuiltins.h"
#include "SPIRVLegalize.h"

#include "llvm/Analysis/Utils/Local.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

#include <numeric>

using namespace llvm;
using namespace scythe;

/// A variable that \p Address may be in, or null.
static const AllocaInst *variableAt(const Value *Address) {
  SmallVector<const Value *> Objects;
  getUnderlyingObjects(Address, Objects, nullptr, /*MaxLookup=*/0);
  const auto *Found = find_if(Objects, IsaPred<AllocaInst>);
  return Found == Objects.end() ? nullptr : cast<AllocaInst>(*Found);
}

static void hideStoredValue(StoreInst &Store) {
  IRBuilder<> B(&Store);
  Value *Number = Store.getValueOperand();
  Type *Bits = B.getIntNTy(Number->getType()->getPrimitiveSizeInBits());
  // No launch has an offset, since ours are in the header.
  Value *Zero = spirv::emitPureBuiltin(B, "get_global_offset", B.getInt64Ty(),
                                       B.getInt32(0), /*Unsigned=*/true);
  // Any byte that repeats can become a memset, so each gets a zero of its own.
  auto *Address = dyn_cast<GEPOperator>(Store.getPointerOperand());
  if (Address && Bits->isIntegerTy(8))
    Zero = B.CreateMul(Zero, emitGEPOffset(&B, Store.getDataLayout(), Address));
  Value *Hidden =
      B.CreateXor(B.CreateTrunc(Zero, Bits), B.CreateBitCast(Number, Bits));
  Store.setOperand(0, B.CreateBitCast(Hidden, Number->getType()));
}

/// The driver interleaves only an array whose accesses are all of one size.
static uint64_t elementSize(const AllocaInst &Variable) {
  Type *Ty = Variable.getAllocatedType();
  while (Ty->getNumContainedTypes() != 0)
    Ty = Ty->getContainedType(0);
  return std::gcd(Variable.getDataLayout().getTypeAllocSize(Ty).getFixedValue(),
                  sizeof(uint64_t));
}

/// Into a loop, whose store is returned.
static StoreInst &expandFill(MemSetInst &Fill, const APInt &Byte) {
  IRBuilder<> B(&Fill);
  uint64_t Size = 1;
  if (std::optional<APInt> Length = Fill.getLengthInBytes())
    Size = std::gcd(elementSize(*variableAt(Fill.getDest())),
                    Length->getZExtValue());
  Value *Count = B.CreateLShr(Fill.getLength(), Log2_64(Size));
  Instruction *Guarded = SplitBlockAndInsertIfThen(
      B.CreateIsNotNull(Count), Fill.getIterator(), /*Unreachable=*/false);
  auto [Body, Index] =
      SplitBlockAndInsertSimpleForLoop(Count, Guarded->getIterator());
  B.SetInsertPoint(Body);
  Value *Element = B.getInt(APInt::getSplat(Size * 8, Byte));
  StoreInst *Store = B.CreateAlignedStore(
      Element,
      B.CreateInBoundsGEP(Element->getType(), Fill.getRawDest(), Index),
      commonAlignment(Fill.getDestAlign().valueOrOne(), Size),
      Fill.isVolatile());
  Fill.eraseFromParent();
  return *Store;
}

void spirv::hidePrivateFills(Function &F) {
  for (Instruction *I : to_vector(make_pointer_range(instructions(F)))) {
    if (auto *Fill = dyn_cast<MemSetInst>(I)) {
      auto *Byte = dyn_cast<ConstantInt>(Fill->getValue());
      if (Byte && variableAt(Fill->getDest()))
        hideStoredValue(expandFill(*Fill, Byte->getValue()));
    } else if (auto *Store = dyn_cast<StoreInst>(I)) {
      Value *Stored = Store->getValueOperand();
      if (isa<ConstantInt, ConstantFP>(Stored) &&
          isBytewiseValue(Stored, F.getDataLayout()) &&
          variableAt(Store->getPointerOperand()))
        hideStoredValue(*Store);
    }
  }
}
