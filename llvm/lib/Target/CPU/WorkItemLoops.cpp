//===- WorkItemLoops.cpp - The loops around a work-item function ----------===//
//
// for each group:
//   while some work-item is not finished, for the region that comes next:
//     if it leads to no sub-group barrier:
//       for each work-item: run the region
//     else for each sub-group:
//       until it finishes or reaches a work-group barrier:
//         for each lane: run the sub-group's next region
//
// So each sub-group takes its own path between two work-group barriers. Every
// call names a constant region, and inlining it copies that region alone. A
// vectorised region takes several work-items of a row at a time.
//
//===----------------------------------------------------------------------===//

#include "WorkItemFunction.h"

#include "../WorkItemLowering.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallSet.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace scythe;
using namespace scythe::cpu;

using format::NumAxes;

/// A vectorised region up to this size is copied, so that full vectors need no
/// masks.
static constexpr unsigned MaxCopiedInstructions = 400;

namespace {

/// The parameters of a format::CPUEntry.
enum EntryParameter : uint8_t {
  EntryHeader,
  EntryObject,
  EntryBegin,
  EntryEnd,
  EntryLocalMemory,
  EntryScratch,
};

/// One or more work-items that are neighbours along axis 0.
struct Row {
  Value *Begin;
  Value *End;
  /// Where they say which region comes next. May be null.
  Value *Next;
  function_ref<void(Value *)> SetIDs;
  uint64_t MaxLength = UINT64_MAX;
};

class LoopBuilder {
public:
  LoopBuilder(Function &Entry, Function &Item, const KernelProperties &Kernel,
              const SplitKernel &Split, unsigned SubGroupSize,
              ArrayRef<Function *> Wide);
  void build();

private:
  BasicBlock *newBlock(const Twine &Name) {
    return BasicBlock::Create(B.getContext(), Name, &Entry);
  }
  Value *newVariable(Type *Ty, const Twine &Name) {
    BasicBlock &Top = Entry.getEntryBlock();
    return IRBuilder<>(&Top, Top.begin()).CreateAlloca(Ty, nullptr, Name);
  }

  void loop(const Twine &Name, Value *Begin, Value *End,
            function_ref<void(Value *)> Body, unsigned Step = 1);
  void runRegions(const Twine &Name, ArrayRef<unsigned> Regions, Value *Next,
                  function_ref<SmallSet<unsigned, 4>(unsigned)> Run);
  void keepLatest(Value *Next, Value *Candidate);
  void splitIndex(Value *Linear, ArrayRef<Value *> Sizes, unsigned First);

  void runGroups();
  void runGroup();
  void runItems(unsigned Number, unsigned Axis, Value *Outer, Value *Next);
  void runSubGroups(ArrayRef<unsigned> Regions, Value *Next);
  void runRow(const Twine &Name, unsigned Number, const Row &Items);
  void runWholeThenRest(const Twine &Name, Function &Region, const Row &Items);
  void runVector(Function &Region, Value *Mask, Value *Next);

  Function &Entry;
  Function &Item;
  const KernelProperties &Kernel;
  const SplitKernel &Split;
  unsigned SubGroupSize;
  ArrayRef<Function *> Wide;
  IRBuilder<> B;
  LaunchHeaderReader Header;
  /// For the next call of Item.
  SmallVector<Value *, NumItemParameters> Args;
  SmallVector<Value *, NumAxes> LocalSizes;
};

} // namespace

LoopBuilder::LoopBuilder(Function &Entry, Function &Item,
                         const KernelProperties &Kernel,
                         const SplitKernel &Split, unsigned SubGroupSize,
                         ArrayRef<Function *> Wide)
    : Entry(Entry), Item(Item), Kernel(Kernel), Split(Split),
      SubGroupSize(SubGroupSize), Wide(Wide), B(Entry.getContext()),
      Header(B, Entry.getArg(EntryHeader)),
      Args(NumItemParameters, B.getInt64(0)) {}

/// A loop over vectors gains nothing from more copies of its body.
static void leaveAlone(Instruction &Latch) {
  LLVMContext &Context = Latch.getContext();
  MDNode *NoUnrolling =
      MDNode::get(Context, MDString::get(Context, "llvm.loop.unroll.disable"));
  Latch.setMetadata(
      LLVMContext::MD_loop,
      makePostTransformationMetadata(Context, nullptr, {}, NoUnrolling));
}

/// Runs at least once.
void LoopBuilder::loop(const Twine &Name, Value *Begin, Value *End,
                       function_ref<void(Value *)> Body, unsigned Step) {
  BasicBlock *Before = B.GetInsertBlock();
  BasicBlock *Top = newBlock(Name + ".loop");
  B.CreateBr(Top);
  B.SetInsertPoint(Top);
  PHINode *Index = B.CreatePHI(B.getInt64Ty(), 2, Name);
  Body(Index);
  Value *Following = B.CreateAdd(Index, B.getInt64(Step), "", true, true);
  Index->addIncoming(Begin, Before);
  Index->addIncoming(Following, B.GetInsertBlock());
  BasicBlock *Done = newBlock(Name + ".done");
  Instruction *Latch =
      B.CreateCondBr(B.CreateICmpULT(Following, End), Top, Done);
  if (Step != 1)
    leaveAlone(*Latch);
  B.SetInsertPoint(Done);
}

/// \p First and the regions that it leads to through sub-group barriers alone.
static SmallVector<unsigned> subGroupRegionsFrom(unsigned First,
                                                 ArrayRef<Region> Regions) {
  SetVector<unsigned, SmallVector<unsigned>> Reached;
  Reached.insert(First);
  for (size_t Index = 0; Index != Reached.size(); ++Index)
    for (unsigned Next : Regions[Reached[Index]].Successors)
      if (Regions[Next].FollowsSubGroupBarrier)
        Reached.insert(Next);
  return Reached.takeVector();
}

/// What the work-items may say comes next once they have run \p Regions.
static SmallSet<unsigned, 4> successorsOf(ArrayRef<unsigned> Regions,
                                          const SplitKernel &Split) {
  SmallSet<unsigned, 4> Next;
  for (unsigned Number : Regions) {
    Next.insert_range(Split.Regions[Number].Successors);
    if (Split.Regions[Number].CanFinish || Split.TracksFinishedItems)
      Next.insert(Finished);
  }
  return Next;
}

/// Runs the first of \p Regions, then whichever of them \p Next names, until it
/// names another. \p Run returns what it may name.
void LoopBuilder::runRegions(
    const Twine &Name, ArrayRef<unsigned> Regions, Value *Next,
    function_ref<SmallSet<unsigned, 4>(unsigned)> Run) {
  auto Blocks = map_to_vector(Regions, [&](unsigned Number) {
    return newBlock(Name + ".region" + Twine(Number));
  });
  BasicBlock *Done = newBlock(Name + ".regions.done");
  B.CreateBr(Blocks.front());
  for (auto [Number, Block] : zip_equal(Regions, Blocks)) {
    B.SetInsertPoint(Block);
    B.CreateStore(B.getInt32(Finished), Next);
    SmallSet<unsigned, 4> Possible = Run(Number);
    // Then the work-items' answers are dead code.
    if (Possible.size() <= 1)
      B.CreateStore(B.getInt32(Possible.empty() ? Finished : *Possible.begin()),
                    Next);
    SwitchInst *Switch =
        B.CreateSwitch(B.CreateLoad(B.getInt32Ty(), Next), Done);
    // The first region follows a barrier of a wider group, or none.
    for (auto [Other, Target] : drop_begin(zip_equal(Regions, Blocks)))
      if (Possible.contains(Other))
        Switch->addCase(B.getInt32(Other), Target);
  }
  B.SetInsertPoint(Done);
}

/// The work-items that have not finished all name the same region.
void LoopBuilder::keepLatest(Value *Next, Value *Candidate) {
  if (!Next)
    return;
  Value *SoFar = B.CreateLoad(B.getInt32Ty(), Next);
  B.CreateStore(B.CreateBinaryIntrinsic(Intrinsic::umax, SoFar, Candidate),
                Next);
}

/// Sets the id of each axis, from Args[First] on.
void LoopBuilder::splitIndex(Value *Linear, ArrayRef<Value *> Sizes,
                             unsigned First) {
  for (Value *Size : Sizes.drop_back()) {
    Args[First++] = B.CreateURem(Linear, Size);
    Linear = B.CreateUDiv(Linear, Size);
  }
  Args[First] = Linear;
}

static unsigned lanesOf(const Function &Region) {
  return cast<FixedVectorType>(Region.getArg(NumItemParameters)->getType())
      ->getNumElements();
}

/// The first \p Count of \p Lanes.
static Value *firstLanes(IRBuilderBase &B, Value *Count, unsigned Lanes) {
  Value *Limit =
      B.CreateVectorSplat(Lanes, B.CreateTrunc(Count, B.getInt32Ty()));
  return B.CreateICmpSLT(B.CreateStepVector(Limit->getType()), Limit);
}

void LoopBuilder::runVector(Function &Region, Value *Mask, Value *Next) {
  SmallVector<Value *> WithMask(Args.begin(), Args.end());
  WithMask.push_back(Mask);
  keepLatest(Next, B.CreateCall(&Region, WithMask));
}

/// Whole vectors need no masks, so the end of the row gets a copy of \p Region.
void LoopBuilder::runWholeThenRest(const Twine &Name, Function &Region,
                                   const Row &Items) {
  unsigned Lanes = lanesOf(Region);
  Value *Width = B.getInt64(Lanes);
  auto RunWhole = [&](Value *ID) {
    Items.SetIDs(ID);
    runVector(Region, firstLanes(B, Width, Lanes), Items.Next);
  };
  MDNode *Likely = MDBuilder(B.getContext()).createLikelyBranchWeights();
  BasicBlock *Whole = newBlock("whole");
  BasicBlock *Partial = newBlock("partial");
  BasicBlock *Done = newBlock("row.done");
  Value *Length = B.CreateNUWSub(Items.End, Items.Begin);
  Value *Rest = B.CreateURem(Length, Width);
  Value *WholeEnd = B.CreateNUWSub(Items.End, Rest);
  B.CreateCondBr(B.CreateICmpUGE(Length, Width), Whole, Partial, Likely);

  B.SetInsertPoint(Whole);
  if (Items.MaxLength <= Lanes) {
    RunWhole(Items.Begin);
    B.CreateBr(Done);
  } else {
    loop(Name, Items.Begin, WholeEnd, RunWhole, Lanes);
    B.CreateCondBr(B.CreateIsNull(Rest), Done, Partial, Likely);
  }

  B.SetInsertPoint(Partial);
  Items.SetIDs(WholeEnd);
  // Said outright, so that what the region does for full masks falls away.
  Value *NotLast = firstLanes(B, B.getInt64(Lanes - 1), Lanes);
  runVector(Region, B.CreateAnd(firstLanes(B, Rest, Lanes), NotLast),
            Items.Next);
  B.CreateBr(Done);
  B.SetInsertPoint(Done);
}

void LoopBuilder::runRow(const Twine &Name, unsigned Number, const Row &Items) {
  Function *Region = Wide.empty() ? nullptr : Wide[Number];
  Args[RegionParameter] = B.getInt32(Number);
  if (Region && Region->getInstructionCount() <= MaxCopiedInstructions)
    return runWholeThenRest(Name, *Region, Items);

  unsigned Lanes = Region ? lanesOf(*Region) : 1;
  auto Body = [&](Value *ID) {
    Items.SetIDs(ID);
    if (!Region)
      return keepLatest(Items.Next, B.CreateCall(&Item, Args));
    Value *Count = B.CreateBinaryIntrinsic(
        Intrinsic::umin, B.CreateNUWSub(Items.End, ID), B.getInt64(Lanes));
    runVector(*Region, firstLanes(B, Count, Lanes), Items.Next);
  };
  loop(Name, Items.Begin, Items.End, Body, Lanes);
}

/// \p Outer is the linear id over the axes above \p Axis.
void LoopBuilder::runItems(unsigned Number, unsigned Axis, Value *Outer,
                           Value *Next) {
  Value *First = B.CreateMul(Outer, LocalSizes[Axis], "", true, true);
  auto SetIDs = [&](Value *ID) {
    Args[LocalIDParameter + Axis] = ID;
    Args[LinearLocalIDParameter] = B.CreateAdd(First, ID, "", true, true);
  };
  if (Axis == 0)
    return runRow("item", Number, {B.getInt64(0), LocalSizes[0], Next, SetIDs});
  loop("item", B.getInt64(0), LocalSizes[Axis], [&](Value *ID) {
    SetIDs(ID);
    runItems(Number, Axis - 1, Args[LinearLocalIDParameter], Next);
  });
}

void LoopBuilder::runSubGroups(ArrayRef<unsigned> Regions, Value *Next) {
  Value *Items = LocalSizes[0];
  for (Value *Size : drop_begin(LocalSizes))
    Items = B.CreateNUWMul(Items, Size);
  Value *Width = B.getInt64(SubGroupSize);
  Value *Count =
      B.CreateUDiv(B.CreateNUWAdd(Items, B.getInt64(SubGroupSize - 1)), Width);
  Value *OwnNext = newVariable(B.getInt32Ty(), "sub.group.next");
  uint64_t LaneBytes = SubGroupSize * sizeof(uint32_t);

  loop("sub.group", B.getInt64(0), Count, [&](Value *ID) {
    Value *First = B.CreateMul(ID, Width, "", true, true);
    Value *Lanes = B.CreateBinaryIntrinsic(Intrinsic::umin,
                                           B.CreateSub(Items, First), Width);
    auto SetIDs = [&](Value *Lane) {
      Value *Linear = B.CreateAdd(First, Lane, "", true, true);
      Args[LinearLocalIDParameter] = Linear;
      splitIndex(Linear, LocalSizes, LocalIDParameter);
    };
    runRegions("sub.group", Regions, OwnNext, [&](unsigned Number) {
      B.CreateMemSet(Args[SentParameter], B.getInt8(0), LaneBytes, Align(4));
      runRow("lane", Number,
             {B.getInt64(0), Lanes, OwnNext, SetIDs, SubGroupSize});
      // A lane may send its next value before its neighbours have received.
      B.CreateMemCpy(Args[ReceivedParameter], Align(4), Args[SentParameter],
                     Align(4), LaneBytes);
      return successorsOf(Number, Split);
    });
    keepLatest(Next, B.CreateLoad(B.getInt32Ty(), OwnNext));
  });
}

void LoopBuilder::runGroup() {
  if (Split.TracksFinishedItems)
    B.CreateMemSet(Args[ScratchParameter], B.getInt8(0), FinishedFlagBytes,
                   Align(format::BlockAlignment));

  SmallVector<unsigned> GroupRegions;
  for (auto [Number, R] : enumerate(Split.Regions))
    if (!R.FollowsSubGroupBarrier)
      GroupRegions.push_back(Number);
  Value *Next = newVariable(B.getInt32Ty(), "group.next");
  runRegions("group", GroupRegions, Next, [&](unsigned Number) {
    SmallVector<unsigned> Inner = subGroupRegionsFrom(Number, Split.Regions);
    if (Inner.size() == 1)
      runItems(Number, Kernel.groupAxes() - 1, B.getInt64(0), Next);
    else
      runSubGroups(Inner, Next);
    return successorsOf(Inner, Split);
  });
}

/// Row by row, so that the innermost loop has no division in it.
void LoopBuilder::runGroups() {
  Value *Begin = Entry.getArg(EntryBegin);
  Value *End = Entry.getArg(EntryEnd);
  auto RunRow = [&](Value *From, Value *To) {
    auto SetID = [&](Value *ID) { Args[GroupIDParameter] = ID; };
    if (!hasGroups(Kernel))
      return runRow("group", 0, {From, To, nullptr, SetID});
    loop("group", From, To, [&](Value *ID) {
      SetID(ID);
      runGroup();
    });
  };
  if (Kernel.groupAxes() <= 1) {
    RunRow(Begin, End);
    return;
  }

  SmallVector<Value *, NumAxes> Counts;
  for (unsigned Axis : seq(Kernel.Dimensions))
    Counts.push_back(Kernel.Kind == KernelKind::Range
                         ? Header.range(Axis)
                         : Header.groupCount(Axis));
  Value *Length = Counts.front();
  Value *FirstRow = B.CreateUDiv(Begin, Length);
  Value *LastRow = B.CreateUDiv(B.CreateNUWSub(End, B.getInt64(1)), Length);
  loop("row", FirstRow, B.CreateNUWAdd(LastRow, B.getInt64(1)),
       [&](Value *Row) {
         splitIndex(Row, ArrayRef(Counts).drop_front(), GroupIDParameter + 1);
         Value *Start = B.CreateNUWMul(Row, Length);
         Value *From =
             B.CreateBinaryIntrinsic(Intrinsic::usub_sat, Begin, Start);
         RunRow(From, B.CreateBinaryIntrinsic(
                          Intrinsic::umin, B.CreateNUWSub(End, Start), Length));
       });
}

void LoopBuilder::build() {
  B.SetInsertPoint(newBlock("entry"));
  if (DISubprogram *Scope = Entry.getSubprogram())
    B.SetCurrentDebugLocation(DILocation::get(B.getContext(), 0, 0, Scope));

  Args[HeaderParameter] = Entry.getArg(EntryHeader);
  Args[ObjectParameter] = Entry.getArg(EntryObject);
  Args[LocalMemoryParameter] = Entry.getArg(EntryLocalMemory);
  Args[ScratchParameter] = Entry.getArg(EntryScratch);
  Type *Lanes = ArrayType::get(B.getInt32Ty(), SubGroupSize);
  Args[SentParameter] = newVariable(Lanes, "sent");
  Args[ReceivedParameter] = newVariable(Lanes, "received");
  if (hasGroups(Kernel))
    for (unsigned Axis : seq(Kernel.groupAxes()))
      LocalSizes.push_back(Kernel.RequiredGroupSize[Axis]
                               ? B.getInt64(Kernel.RequiredGroupSize[Axis])
                               : Header.localSize(Axis));

  BasicBlock *Work = newBlock("work");
  BasicBlock *Exit = newBlock("exit");
  B.CreateCondBr(
      B.CreateICmpULT(Entry.getArg(EntryBegin), Entry.getArg(EntryEnd)), Work,
      Exit);
  B.SetInsertPoint(Work);
  runGroups();
  B.CreateBr(Exit);
  Exit->moveAfter(&Entry.back());
  B.SetInsertPoint(Exit);
  B.CreateRetVoid();
}

static void describeParameters(Function &Entry,
                               const KernelProperties &Kernel) {
  static constexpr StringLiteral Names[] = {"header", "object", "begin",
                                            "end",    "local",  "scratch"};
  for (auto [Arg, Name] : zip_equal(Entry.args(), Names)) {
    Arg.setName(Name);
    if (Arg.getType()->isPointerTy())
      Arg.addAttr(Attribute::NoAlias);
  }
  describeInputs(Entry, Kernel);
}

/// Code inlined into a function that has no debug information loses its own.
static void describeForDebugger(Function &Entry, const DISubprogram &Item,
                                StringRef Name) {
  DIBuilder Builder(*Entry.getParent(), false, Item.getUnit());
  Entry.setSubprogram(Builder.createFunction(
      Item.getFile(), Name, "", Item.getFile(), Item.getLine(),
      Builder.createSubroutineType(Builder.getOrCreateTypeArray({})),
      Item.getLine(), DINode::FlagArtificial, Item.getSPFlags()));
  Builder.finalizeSubprogram(Entry.getSubprogram());
}

Function &cpu::createLoops(Function &Item, const KernelProperties &Properties,
                           const SplitKernel &Split, unsigned SubGroupSize,
                           ArrayRef<Function *> Wide) {
  IRBuilder<> B(Item.getContext());
  Type *Pointer = B.getPtrTy();
  Type *Index = B.getInt64Ty();
  Function *Entry = Function::Create(
      FunctionType::get(B.getVoidTy(),
                        {Pointer, Pointer, Index, Index, Pointer, Pointer},
                        false),
      GlobalValue::InternalLinkage, "", Item.getParent());
  Entry->addFnAttrs(
      AttrBuilder(B.getContext(), Item.getAttributes().getFnAttrs())
          .removeAttribute(Attribute::AlwaysInline));
  describeParameters(*Entry, Properties);
  if (const DISubprogram *Scope = Item.getSubprogram())
    describeForDebugger(*Entry, *Scope, Properties.DisplayName);

  LoopBuilder(*Entry, Item, Properties, Split, SubGroupSize, Wide).build();
  return *Entry;
}

Function &cpu::createEntry(Function &Item, const KernelProperties &Properties,
                           const SplitKernel &Split, unsigned SubGroupSize) {
  Item.removeFnAttr(Attribute::OptimizeNone);
  Item.removeFnAttr(Attribute::NoInline);
  Item.addFnAttr(Attribute::AlwaysInline);
  Function &Entry = createLoops(Item, Properties, Split, SubGroupSize, {});
  Entry.takeName(&Item);
  Item.setName(Entry.getName() + ".item");
  Entry.setLinkage(GlobalValue::ExternalLinkage);
  Entry.setVisibility(GlobalValue::HiddenVisibility);
  return Entry;
}
