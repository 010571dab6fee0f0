//===- HidePrivateFills.cpp - No fills of a private array -----------------===//
//
// Intel's CPU driver interleaves the arrays of neighbouring work-items, and
// then misplaces a memset of a part of one. So the zeros of
// `int a[8] = {x, y, z, w}` are lost. It makes such a memset by itself, from a
// whole one or from stores, so it must not see that they store the same. It
// even loses a whole one, if no later store reaches the elements that are read.
//
//===----------------------------------------------------------------------===//

#include "PrivateAccesses.h"
#include "SPIRVBuiltins.h"
#include "SPIRVLegalize.h"

#include "llvm/Analysis/MemoryBuiltins.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

#include <numeric>

using namespace llvm;
using namespace scythe;
using namespace scythe::spirv;

static void hideStoredValue(StoreInst &Store,
                            ObjectSizeOffsetEvaluator &Offsets) {
  IRBuilder<> B(&Store);
  Value *Stored = Store.getValueOperand();
  Value *Zero = spirv::emitHiddenZero(B);
  if (Stored->getType()->isPointerTy())
    return Store.setOperand(0, B.CreateIntToPtr(Zero, Stored->getType()));

  // Any byte that repeats can become a memset, so each gets a zero of its own.
  Type *Bits = B.getIntNTy(Stored->getType()->getPrimitiveSizeInBits());
  if (Bits->isIntegerTy(8))
    if (SizeOffsetValue Place = Offsets.compute(Store.getPointerOperand());
        Place.knownOffset())
      Zero = B.CreateMul(Zero, Place.Offset);
  Value *Hidden =
      B.CreateXor(B.CreateTrunc(Zero, Bits), B.CreateBitCast(Stored, Bits));
  Store.setOperand(0, B.CreateBitCast(Hidden, Stored->getType()));
}

/// That of the widest access, since the driver interleaves only an array whose
/// accesses are all of one size.
static uint64_t elementSize(ArrayRef<Access> Accesses) {
  uint64_t Size = 1;
  for (const Access &A : Accesses)
    if (isa<LoadInst, StoreInst>(A.At))
      Size = std::max<uint64_t>(
          Size, A.At->getDataLayout().getTypeStoreSize(getLoadStoreType(A.At)));
  return Size;
}

/// Into a loop, whose store is returned.
static StoreInst &expandFill(MemSetInst &Fill, uint64_t ElementSize) {
  IRBuilder<> B(&Fill);
  std::optional<APInt> Length = Fill.getLengthInBytes();
  uint64_t Size = Length ? std::gcd(ElementSize, Length->getZExtValue()) : 1;
  Value *Count = B.CreateLShr(Fill.getLength(), Log2_64(Size));
  Type *Ty = B.getIntNTy(Size * 8);
  Value *Element =
      B.CreateMul(B.CreateZExt(Fill.getValue(), Ty),
                  B.getInt(APInt::getSplat(Size * 8, APInt(8, 1))));
  Instruction *Guarded = SplitBlockAndInsertIfThen(
      B.CreateIsNotNull(Count), Fill.getIterator(), /*Unreachable=*/false);
  auto [Body, Index] =
      SplitBlockAndInsertSimpleForLoop(Count, Guarded->getIterator());
  B.SetInsertPoint(Body);
  StoreInst *Store = B.CreateAlignedStore(
      Element, B.CreateInBoundsGEP(Ty, Fill.getRawDest(), Index),
      commonAlignment(Fill.getDestAlign().valueOrOne(), Size),
      Fill.isVolatile());
  Fill.eraseFromParent();
  return *Store;
}

void spirv::hidePrivateFills(Function &F) {
  // With the size of an element. One may be to several variables.
  MapVector<Instruction *, uint64_t> Fills;
  for (const auto &[Variable, Accesses] : findAccesses(F)) {
    uint64_t Size = elementSize(Accesses);
    for (const Access &A : make_filter_range(Accesses, isFill))
      Fills[A.At] = Size;
  }
  ObjectSizeOffsetEvaluator Offsets(F.getDataLayout(), nullptr, F.getContext());
  for (auto [I, Size] : Fills)
    hideStoredValue(isa<StoreInst>(I) ? *cast<StoreInst>(I)
                                      : expandFill(*cast<MemSetInst>(I), Size),
                    Offsets);
}
