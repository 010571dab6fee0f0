//===- Coarsen.cpp - Several work-items for each thread -------------------===//
//
//   entry:     if the last work-item is past the range, go to one_by_one
//   together:  the kernel, with each varying instruction repeated in place and
//              each region repeated as a whole;
//              at a guard, if the work-items disagree, go to one_by_one
//   one_by_one: a loop that runs the kernel as it was, for each in the range
//
//===----------------------------------------------------------------------===//

#include "Coarsen.h"
#include "Lockstep.h"

#include "scythe/Format/ImageFormat.h"
#include "scythe/IR/Kernel.h"
#include "scythe/IR/Loops.h"
#include "scythe/IR/Primitives.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace scythe;

using P = WorkItemPrimitive;

static SmallVector<BasicBlock *> cloneBlocks(ArrayRef<BasicBlock *> Blocks,
                                             ValueToValueMapTy &Map) {
  return map_to_vector(Blocks, [&](BasicBlock *Block) {
    BasicBlock *Clone = CloneBasicBlock(Block, Map, "", Block->getParent());
    Map[Block] = Clone;
    return Clone;
  });
}

/// Gives the region a first and a last block of its own, and returns them all.
static SmallVector<BasicBlock *> enclose(const Lockstep::Region &R) {
  SmallVector<BasicBlock *> Blocks = {
      R.Branch->getParent()->splitBasicBlock(R.Branch, "part")};
  append_range(Blocks, R.Blocks);
  SmallVector<BasicBlock *> Exits =
      filter_to_vector(Blocks, [&](BasicBlock *B) {
        return is_contained(successors(B), R.Join);
      });
  Blocks.push_back(SplitBlockPredecessors(R.Join, Exits, ".meet"));
  // The join's phis must name a block that is not repeated.
  Blocks.back()->splitBasicBlock(Blocks.back()->getTerminator());
  return Blocks;
}

namespace {

class Coarsener {
public:
  Coarsener(Function &Kernel, const Lockstep &Paths, unsigned Axis,
            unsigned Items)
      : Kernel(Kernel), Paths(Paths), Axis(Axis), Others(Items - 1),
        B(Kernel.getContext()) {}

  void run();

private:
  Value *query(P Primitive) {
    return emitPrimitive(B, Primitive, B.getInt64Ty(), B.getInt32(Axis));
  }
  Value *after(Value *ID, unsigned Items) {
    unsigned Step = Axis == 0 ? format::CoarsenedGroupSize : 1;
    return B.CreateAdd(ID, B.getInt64(uint64_t{Items} * Step), "",
                       /*HasNUW=*/true, /*HasNSW=*/true);
  }

  void emitIDs();
  BasicBlock *emitOneByOne(ArrayRef<BasicBlock *> Body);
  void repeatBody(ArrayRef<BasicBlock *> Body);
  void requireAgreement(Instruction &Guard, BasicBlock *Otherwise);

  Function &Kernel;
  const Lockstep &Paths;
  unsigned Axis;
  /// From the first work-item's values, which are the kernel's own.
  std::vector<ValueToValueMapTy> Others;
  IRBuilder<> B;
  Value *First = nullptr, *Last = nullptr, *Size = nullptr;
};

} // namespace

void Coarsener::emitIDs() {
  auto Multiply = [&](Value *V, uint64_t Factor) {
    return B.CreateMul(V, B.getInt64(Factor), "", true, true);
  };
  uint64_t Items = Others.size() + 1;
  if (Axis == 0) {
    Value *Start =
        Multiply(query(P::GroupID), Items * format::CoarsenedGroupSize);
    First = B.CreateAdd(Start, query(P::LocalID), "", true, true);
  } else {
    First = Multiply(query(P::GlobalID), Items);
  }
  // As a TunedRecord promises.
  First = B.CreateZExt(B.CreateTrunc(First, B.getInt32Ty(), "", true, true),
                       B.getInt64Ty(), "first", /*IsNonNeg=*/true);
  for (auto [Index, Map] : enumerate(Others))
    Map[First] = Last = after(First, Index + 1);
  Size = query(P::GlobalSize);
}

BasicBlock *Coarsener::emitOneByOne(ArrayRef<BasicBlock *> Body) {
  auto NewBlock = [&](StringRef Name) {
    return BasicBlock::Create(B.getContext(), Name, &Kernel);
  };
  BasicBlock *Start = NewBlock("one_by_one");
  BasicBlock *Header = NewBlock("item");
  BasicBlock *Done = NewBlock("done");
  B.SetInsertPoint(Start);
  Value *End = B.CreateBinaryIntrinsic(Intrinsic::umin, after(Last, 1), Size);
  B.CreateCondBr(B.CreateICmpULT(First, Size), Header, Done);
  B.SetInsertPoint(Header);
  PHINode *ID = B.CreatePHI(B.getInt64Ty(), 2, "id");

  ValueToValueMapTy Map;
  Map[First] = ID;
  SmallVector<BasicBlock *> Copy = cloneBlocks(Body, Map);
  remapInstructionsInBlocks(Copy, Map);
  BasicBlock *Latch = NewBlock("next_item");
  for (BasicBlock *Block : Copy)
    if (isa<ReturnInst>(Block->getTerminator()))
      ReplaceInstWithInst(Block->getTerminator(), BranchInst::Create(Latch));
  B.CreateBr(Copy.front());

  B.SetInsertPoint(Latch);
  ID->addIncoming(First, Start);
  // Clamped, so that no pass makes a variable of each address that follows from
  // it: this rare loop would then set the kernel's count of registers.
  Value *Next = B.CreateBinaryIntrinsic(Intrinsic::umin, after(ID, 1), End);
  ID->addIncoming(Next, Latch);
  forbidUnrolling(*B.CreateCondBr(B.CreateICmpNE(Next, End), Header, Done));
  ReturnInst::Create(B.getContext(), Done);
  return Start;
}

void Coarsener::repeatBody(ArrayRef<BasicBlock *> Body) {
  SmallVector<Instruction *> InPlace;
  for (BasicBlock *Block : Body)
    for (Instruction &I : *Block)
      if (!Paths.isInRegion(Block) && Paths.varies(&I) && !I.isTerminator())
        InPlace.push_back(&I);
  auto Regions = map_to_vector(Paths.regions(), enclose);

  // Phis refer ahead, so all copies exist before any is remapped.
  for (Instruction *I : InPlace) {
    Instruction *Previous = I;
    for (ValueToValueMapTy &Map : Others) {
      Instruction *Copy = I->clone();
      Copy->insertAfter(Previous);
      Map[I] = Previous = Copy;
    }
  }
  for (ValueToValueMapTy &Map : Others) {
    SmallVector<BasicBlock *> Copies;
    for (ArrayRef<BasicBlock *> Region : Regions)
      append_range(Copies, cloneBlocks(Region, Map));
    remapInstructionsInBlocks(Copies, Map);
    for (Instruction *I : InPlace)
      RemapInstruction(cast<Instruction>(Map[I]), Map,
                       RF_NoModuleLevelChanges | RF_IgnoreMissingLocals);
  }

  for (ArrayRef<BasicBlock *> Region : Regions) {
    BasicBlock *End = Region.back();
    for (ValueToValueMapTy &Map : Others) {
      End->getTerminator()->setSuccessor(0, cast<BasicBlock>(Map[Region[0]]));
      End = cast<BasicBlock>(Map[Region.back()]);
    }
  }
}

void Coarsener::requireAgreement(Instruction &Guard, BasicBlock *Otherwise) {
  BasicBlock *Before = Guard.getParent();
  BasicBlock *Agreed = Before->splitBasicBlock(&Guard, "agreed");
  Before->getTerminator()->eraseFromParent();
  B.SetInsertPoint(Before);
  Value *Condition = Guard.getOperand(0);
  auto Matches = map_to_vector(Others, [&](ValueToValueMapTy &Map) {
    return B.CreateICmpEQ(Condition, Map[Condition]);
  });
  B.CreateCondBr(B.CreateAnd(Matches), Agreed, Otherwise);
}

void Coarsener::run() {
  SmallVector<BasicBlock *> Body(make_pointer_range(Kernel));
  auto *Entry = BasicBlock::Create(B.getContext(), "", &Kernel, Body.front());
  B.SetInsertPoint(Entry);
  emitIDs();
  // The calls stay, unused, since the analysis knows values by address.
  for (Instruction *ID : Paths.ids())
    ID->replaceAllUsesWith(First);

  BasicBlock *OneByOne = emitOneByOne(Body);
  B.SetInsertPoint(Entry);
  B.CreateCondBr(B.CreateICmpULT(Last, Size), Body.front(), OneByOne);
  repeatBody(Body);
  for (Instruction *Guard : Paths.guards())
    requireAgreement(*Guard, OneByOne);
}

void scythe::coarsen(Function &Kernel, unsigned Items) {
  KernelProperties Properties = KernelProperties::of(Kernel);
  unsigned Axis = format::coarsenedAxis(Properties.Dimensions);
  if (Axis == 0) {
    Properties.RequiredGroupSize = {format::CoarsenedGroupSize, 1, 1};
    Properties.attachTo(Kernel);
  }
  std::optional<Lockstep> Paths = Lockstep::of(Kernel, Axis);
  assert(Paths && "the work-items cannot run together");
  Coarsener(Kernel, *Paths, Axis, Items).run();
}
