//===- SplitAtBarriers.cpp - Cut a work-item's code into regions ----------===//
//
// A barrier becomes a return, and the code after it becomes another way into
// the function. A value that lives across a barrier is computed again where
// that is cheap, and else kept in an array with an element for each work-item.
//
//===----------------------------------------------------------------------===//

#include "GroupShapes.h"
#include "Vectorizer/Interleave.h"
#include "WorkItemFunction.h"

#include "scythe/IR/AddressSanitizer.h"
#include "scythe/IR/Primitives.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"
#include "llvm/Transforms/Utils/SSAUpdater.h"

using namespace llvm;
using namespace scythe;
using namespace scythe::cpu;

/// How deep an expression may be for it to be computed again.
static constexpr unsigned MaxRecomputeDepth = 8;
/// Arrays up to this size are interleaved. Each element takes a line of cache.
static constexpr uint64_t MaxInterleavedBytes = 512;
/// Not a power of two, or all elements would compete for one set of the cache.
static constexpr unsigned InterleavedCopies = format::MaxWorkGroupSize + 16;

namespace {

struct Barrier {
  BasicBlock *Before;
  BasicBlock *After;
  bool IsSubGroup;
  /// Restores values, then leads to After.
  BasicBlock *Resume = nullptr;
  DenseMap<Value *, Value *> Recomputed = DenseMap<Value *, Value *>();
};

struct LiveValue {
  Instruction *Definition;
  SmallVector<Barrier *, 2> Across;
  bool IsRecomputed;
  /// Parallel to Across.
  SmallVector<Value *, 2> Restored = {};
};

class Splitter {
public:
  explicit Splitter(Function &Item) : Item(Item), B(Item.getContext()) {}
  Expected<SplitKernel> run(uint64_t StaticLocalBytes, bool Optimizes);

private:
  void isolateBarriers();
  void findRegions();
  Error moveAllocasToScratch(bool Optimizes);
  void findLiveValues();
  void addWaysIn();
  void restore(LiveValue &Live);
  void repairUses(const LiveValue &Live);
  void trackFinishedItems();

  Value *allocateScratch(uint64_t Stride, std::optional<uint64_t> Bytes = {});
  Value *allocateWithRedZones(uint64_t Size, Align Alignment);
  bool canRecompute(Value *V, unsigned Depth) const;
  Value *recompute(Value *V, Barrier &At);

  Function &Item;
  IRBuilder<> B;
  SplitKernel Result;
  GroupShapes Shared;
  /// What this block defines is available in every region.
  BasicBlock *Dispatch = nullptr;
  /// Barrier I leads to region I + 1.
  SmallVector<Barrier> Barriers;
  SmallVector<LiveValue> LiveValues;
};

} // namespace

static bool isBarrier(const Instruction &I) {
  return asWorkItemPrimitive(I).has_value();
}

void Splitter::isolateBarriers() {
  SmallVector<Instruction *> Calls;
  for (Instruction &I : instructions(Item))
    if (isBarrier(I))
      Calls.push_back(&I);
  for (Instruction *Call : Calls) {
    BasicBlock *Before = Call->getParent();
    Barriers.push_back(
        {Before, Before->splitBasicBlock(Call, "after.barrier"),
         asWorkItemPrimitive(*Call) == WorkItemPrimitive::SubGroupBarrier});
    Call->eraseFromParent();
  }
}

/// The address of this work-item's element of a new array.
Value *Splitter::allocateScratch(uint64_t Stride,
                                 std::optional<uint64_t> Bytes) {
  uint64_t Offset = alignTo(Result.ScratchSize, format::BlockAlignment);
  Result.ScratchSize =
      Offset + Bytes.value_or(Stride * format::MaxWorkGroupSize);

  IRBuilder<> Top(Dispatch->getTerminator());
  Value *Array = Top.CreateInBoundsPtrAdd(Item.getArg(ScratchParameter),
                                          Top.getInt64(Offset));
  return Top.CreateInBoundsGEP(ArrayType::get(Top.getInt8Ty(), Stride), Array,
                               Item.getArg(LinearLocalIDParameter));
}

Value *Splitter::allocateWithRedZones(uint64_t Size, Align Alignment) {
  Result.ScratchSize += RedZoneBytes;
  Value *Address = allocateScratch(
      alignTo(Size + RedZoneBytes, std::max(Alignment, Align(ShadowGranule))));
  B.SetInsertPoint(Dispatch->getSingleSuccessor()->getFirstInsertionPt());
  emitRedZones(B, Address, Size);
  return Address;
}

Error Splitter::moveAllocasToScratch(bool Optimizes) {
  for (Instruction &I : make_early_inc_range(instructions(Item)))
    if (isa<LifetimeIntrinsic, NoAliasScopeDeclInst>(I))
      I.eraseFromParent();
  SmallVector<AllocaInst *> Allocas;
  for (Instruction &I : instructions(Item))
    if (auto *Alloca = dyn_cast<AllocaInst>(&I))
      Allocas.push_back(Alloca);
  for (AllocaInst *Alloca : Allocas) {
    std::optional<TypeSize> Size =
        Alloca->getAllocationSize(Item.getDataLayout());
    if (!Size)
      return errorIn(Item, "has an array of variable length, which device code "
                           "may not; give it a constant length");
    if (Alloca->getAlign() > format::BlockAlignment)
      return errorIn(Item, "has barriers and a variable aligned to more than " +
                               Twine(format::BlockAlignment) +
                               " bytes; lower its alignment");
    std::optional<uint64_t> Element;
    if (Optimizes && *Size <= MaxInterleavedBytes)
      Element = interleave(*Alloca, InterleavedCopies);
    Value *Address = nullptr;
    if (Element) {
      // A debugger would take other work-items' elements for this one's.
      for (DbgVariableRecord *Variable : findDVRDeclares(Alloca))
        Variable->setKillLocation();
      Address = allocateScratch(*Element, *Size * InterleavedCopies);
    } else if (isSanitized(Item) && !isAllocaPromotable(Alloca)) {
      Address = allocateWithRedZones(*Size, Alloca->getAlign());
    } else {
      Address = allocateScratch(paddedSize(*Alloca));
    }
    Alloca->replaceAllUsesWith(Address);
    Alloca->eraseFromParent();
  }
  return Error::success();
}

/// The block that needs the value: for a phi, the one that it comes from.
static BasicBlock *blockOfUse(const Use &U) {
  if (auto *Phi = dyn_cast<PHINode>(U.getUser()))
    return Phi->getIncomingBlock(U);
  return cast<Instruction>(U.getUser())->getParent();
}

bool Splitter::canRecompute(Value *V, unsigned Depth) const {
  auto *I = dyn_cast<Instruction>(V);
  if (!I || I->getParent() == Dispatch)
    return true;
  if (Depth == MaxRecomputeDepth)
    return false;
  if (auto *Load = dyn_cast<LoadInst>(I)) {
    if (!readsLaunch(*Load))
      return false;
  } else if (!isa<CastInst, GetElementPtrInst, ICmpInst, SelectInst,
                  MinMaxIntrinsic>(I) &&
             !(isa<BinaryOperator>(I) && I->getType()->isIntegerTy())) {
    return false;
  }
  return all_of(I->operand_values(),
                [&](Value *Op) { return canRecompute(Op, Depth + 1); });
}

void Splitter::findLiveValues() {
  for (Instruction &I : instructions(Item)) {
    if (I.getParent() == Dispatch)
      continue;
    // Walk back from each use to the definition.
    SmallPtrSet<BasicBlock *, 16> LiveIn;
    auto Work = map_to_vector<8>(I.uses(), blockOfUse);
    while (!Work.empty()) {
      BasicBlock *Block = Work.pop_back_val();
      if (Block != I.getParent() && LiveIn.insert(Block).second)
        append_range(Work, predecessors(Block));
    }

    SmallVector<Barrier *, 2> Across;
    for (Barrier &At : Barriers)
      if (LiveIn.contains(At.After))
        Across.push_back(&At);
    if (!Across.empty())
      LiveValues.push_back({&I, Across, canRecompute(&I, 0)});
  }
}

void Splitter::addWaysIn() {
  Instruction *Branch = Dispatch->getTerminator();
  B.SetInsertPoint(Branch);
  SwitchInst *Switch =
      B.CreateSwitch(Item.getArg(RegionParameter), Branch->getSuccessor(0));
  Branch->eraseFromParent();

  for (auto [Index, At] : enumerate(Barriers)) {
    ConstantInt *Number = B.getInt32(Index + 1);
    At.Before->getTerminator()->eraseFromParent();
    ReturnInst::Create(B.getContext(), Number, At.Before);
    At.Resume = BasicBlock::Create(B.getContext(), "resume", &Item, At.After);
    BranchInst::Create(At.After, At.Resume);
    Switch->addCase(Number, At.Resume);
  }
}

/// What a return says comes next, if \p Block ends in one.
static std::optional<unsigned> returnedRegion(BasicBlock &Block) {
  auto *Return = dyn_cast<ReturnInst>(Block.getTerminator());
  if (!Return)
    return std::nullopt;
  return cast<ConstantInt>(Return->getReturnValue())->getZExtValue();
}

void Splitter::findRegions() {
  for (unsigned Number : seq<unsigned>(Barriers.size() + 1)) {
    const Barrier *From = Number ? &Barriers[Number - 1] : nullptr;
    Region &R = Result.Regions.emplace_back();
    R.FollowsSubGroupBarrier = From && From->IsSubGroup;
    for (BasicBlock *Block :
         depth_first(From ? From->Resume
                          : Dispatch->getTerminator()->getSuccessor(0))) {
      std::optional<unsigned> Next = returnedRegion(*Block);
      if (Next == Finished)
        R.CanFinish = true;
      else if (Next)
        R.Successors.push_back(*Next);
    }
    Result.TracksFinishedItems |=
        R.CanFinish && !R.Successors.empty() && !Shared.BarriersConverge;
  }
}

Value *Splitter::recompute(Value *V, Barrier &At) {
  auto *I = dyn_cast<Instruction>(V);
  if (!I || I->getParent() == Dispatch)
    return V;
  if (Value *Known = At.Recomputed.lookup(V))
    return Known;
  Instruction *Copy = I->clone();
  for (Use &Operand : Copy->operands())
    Operand = recompute(Operand, At);
  Copy->insertBefore(At.Resume->getTerminator()->getIterator());
  return At.Recomputed[V] = Copy;
}

void Splitter::restore(LiveValue &Live) {
  Instruction *Definition = Live.Definition;
  if (Live.IsRecomputed) {
    for (Barrier *At : Live.Across)
      Live.Restored.push_back(recompute(Definition, *At));
    return;
  }

  Type *Ty = Definition->getType();
  Value *Slot = allocateScratch(Item.getDataLayout().getTypeAllocSize(Ty));
  SmallPtrSet<BasicBlock *, 16> SameRegion(
      from_range, depth_first(Definition->getParent()));
  for (Barrier *At : Live.Across) {
    // In other regions, the slot holds the value already.
    if (SameRegion.contains(At->Before))
      IRBuilder<>(At->Before->getTerminator()).CreateStore(Definition, Slot);
    LoadInst *Load =
        IRBuilder<>(At->Resume->getTerminator()).CreateLoad(Ty, Slot);
    noteShape(*Load, Shared.InRow.lookup_or(Definition, Shape::varying()));
    Live.Restored.push_back(Load);
  }
}

void Splitter::repairUses(const LiveValue &Live) {
  Instruction *Definition = Live.Definition;
  SSAUpdater Updater;
  Updater.Initialize(Definition->getType(), Definition->getName());
  Updater.AddAvailableValue(Definition->getParent(), Definition);
  for (auto [At, Restored] : zip_equal(Live.Across, Live.Restored))
    Updater.AddAvailableValue(At->Resume, Restored);
  for (Use *U : to_vector(make_pointer_range(Definition->uses())))
    if (blockOfUse(*U) != Definition->getParent())
      Updater.RewriteUse(*U);
}

void Splitter::trackFinishedItems() {
  B.SetInsertPoint(Dispatch->getTerminator());
  Value *Flag = B.CreateInBoundsPtrAdd(Item.getArg(ScratchParameter),
                                       Item.getArg(LinearLocalIDParameter));
  for (BasicBlock &Block : Item)
    if (returnedRegion(Block) == Finished)
      IRBuilder<>(Block.getTerminator()).CreateStore(B.getInt8(1), Flag);

  auto *Skip = BasicBlock::Create(B.getContext(), "finished.earlier", &Item);
  ReturnInst::Create(B.getContext(), B.getInt32(Finished), Skip);
  for (Barrier &At : Barriers) {
    BasicBlock *Restore = At.Resume->splitBasicBlock(At.Resume->begin());
    At.Resume->getTerminator()->eraseFromParent();
    B.SetInsertPoint(At.Resume);
    B.CreateCondBr(B.CreateIsNull(B.CreateLoad(B.getInt8Ty(), Flag)), Restore,
                   Skip, MDBuilder(B.getContext()).createLikelyBranchWeights());
  }
}

Expected<SplitKernel> Splitter::run(uint64_t StaticLocalBytes, bool Optimizes) {
  EliminateUnreachableBlocks(Item);
  Result.ScratchSize = FinishedFlagBytes + StaticLocalBytes;
  if (none_of(instructions(Item), isBarrier))
    return SplitKernel{{Region()}, StaticLocalBytes ? Result.ScratchSize : 0};

  BasicBlock *Start = &Item.getEntryBlock();
  Dispatch = BasicBlock::Create(B.getContext(), "dispatch", &Item, Start);
  BranchInst::Create(Start, Dispatch);
  if (Error E = moveAllocasToScratch(Optimizes))
    return E;

  if (Optimizes) {
    isolateInOrderCode(Item);
    Shared = findGroupShapes(Item);
  }
  isolateBarriers();

  // Liveness is that of the whole function, before it is cut.
  findLiveValues();
  addWaysIn();
  findRegions();
  // Expressions are copied while their operands are still the original ones.
  for (LiveValue &Live : LiveValues)
    restore(Live);
  for (const LiveValue &Live : LiveValues)
    repairUses(Live);
  if (Result.TracksFinishedItems)
    trackFinishedItems();
  return Result;
}

Expected<SplitKernel> cpu::splitAtBarriers(Function &Item,
                                           uint64_t StaticLocalBytes,
                                           bool Optimizes) {
  return Splitter(Item).run(StaticLocalBytes, Optimizes);
}

bool SplitKernel::runsBySubGroup(unsigned Number) const {
  auto Follows = [&](unsigned R) { return Regions[R].FollowsSubGroupBarrier; };
  return Follows(Number) || any_of(Regions[Number].Successors, Follows);
}
