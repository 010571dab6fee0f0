//===- Interleave.cpp - Private arrays, element by element ----------------===//

#include "Interleave.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/Utils/Local.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace scythe;

/// A longer fill or copy is not written out.
static constexpr uint64_t MaxExpandedElements = 64;

namespace {

struct Uses {
  SmallVector<GetElementPtrInst *> Offsets;
  SmallVector<Instruction *> Accesses;
  SmallSetVector<MemIntrinsic *, 2> Blocks;

  /// False if \p Pointer is used in any other way.
  bool collect(Value &Pointer) {
    return all_of(Pointer.uses(), [&](Use &U) {
      auto *I = cast<Instruction>(U.getUser());
      if (auto *Offset = dyn_cast<GetElementPtrInst>(I)) {
        Offsets.push_back(Offset);
        return Offset->getType()->isPointerTy() && collect(*Offset);
      }
      if (auto *Block = dyn_cast<MemIntrinsic>(I)) {
        Blocks.insert(Block);
        return isa<MemSetInst, MemCpyInst>(Block) && !Block->isVolatile();
      }
      Accesses.push_back(I);
      return isa<LoadInst>(I) || (isa<StoreInst>(I) && U.getOperandNo() == 1);
    });
  }
};

} // namespace

static bool canExpand(const MemIntrinsic &Block, uint64_t Size) {
  const auto *Bytes = dyn_cast<ConstantInt>(Block.getLength());
  const auto *Copy = dyn_cast<MemCpyInst>(&Block);
  return Bytes && Bytes->getZExtValue() % Size == 0 &&
         Bytes->getZExtValue() / Size <= MaxExpandedElements &&
         Block.getDestAlign().valueOrOne() >= Size &&
         (!Copy || Copy->getSourceAlign().valueOrOne() >= Size);
}

static void expand(MemIntrinsic &Block, uint64_t Size) {
  IRBuilder<> B(&Block);
  Type *Ty = B.getIntNTy(Size * 8);
  uint64_t Bytes = cast<ConstantInt>(Block.getLength())->getZExtValue();
  for (uint64_t Offset = 0; Offset != Bytes; Offset += Size) {
    auto At = [&](Value *Start) {
      return B.CreatePtrAdd(Start, B.getInt64(Offset));
    };
    Value *Element = nullptr;
    if (auto *Fill = dyn_cast<MemSetInst>(&Block))
      Element = B.CreateMul(B.CreateZExt(Fill->getValue(), Ty),
                            B.getInt(APInt::getSplat(Size * 8, APInt(8, 1))));
    else
      Element = B.CreateLoad(Ty, At(cast<MemCpyInst>(Block).getRawSource()));
    B.CreateStore(Element, At(Block.getRawDest()));
  }
  Block.eraseFromParent();
}

std::optional<uint64_t> cpu::interleave(AllocaInst &Array, unsigned Copies) {
  const DataLayout &Layout = Array.getDataLayout();
  auto SizeOf = [&](Instruction *Access) {
    return Layout.getTypeStoreSize(getLoadStoreType(Access)).getFixedValue();
  };
  Uses Found;
  if (!Found.collect(Array) || Found.Accesses.empty())
    return std::nullopt;
  // Since they are aligned, no access lies across two elements.
  uint64_t Size = SizeOf(Found.Accesses.front());
  auto IsOfElement = [&](Instruction *Access) {
    return SizeOf(Access) == Size && getLoadStoreAlignment(Access) >= Size;
  };
  if (!isPowerOf2_64(Size) || Size > sizeof(uint64_t) ||
      Array.getAlign() < Size || !all_of(Found.Accesses, IsOfElement) ||
      !all_of(Found.Blocks, [&](auto *I) { return canExpand(*I, Size); }))
    return std::nullopt;

  for (MemIntrinsic *Block : Found.Blocks)
    expand(*Block, Size);
  Found = Uses();
  Found.collect(Array);
  for (Instruction *Access : Found.Accesses)
    setLoadStoreAlignment(Access, Align(Size));
  for (GetElementPtrInst *Old : Found.Offsets) {
    IRBuilder<> B(Old);
    Value *Offset = emitGEPOffset(&B, Layout, Old, /*NoAssumptions=*/true);
    Old->replaceAllUsesWith(B.CreatePtrAdd(
        Old->getPointerOperand(), B.CreateMul(Offset, B.getInt64(Copies))));
    Old->eraseFromParent();
  }
  return Size;
}
