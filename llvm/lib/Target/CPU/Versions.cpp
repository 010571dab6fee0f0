//===- Versions.cpp - A kernel for each level of processor ----------------===//

#include "Versions.h"

#include "../WorkItemLowering.h"
#include "Optimize.h"
#include "Vectorizer/VectorMath.h"
#include "Vectorizer/Vectorizer.h"

#include "scythe/IR/InOrder.h"
#include "scythe/Target/Backend.h"
#include "scythe/Target/CPUPasses.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace scythe;
using namespace scythe::cpu;

using format::CPULevel;

/// Larger kernels are rarely hot, and each version costs as much to compile.
static constexpr unsigned MaxInstructions = 5000;
/// With fewer work-items in a row, most lanes would be idle.
static constexpr unsigned MinRowLength = 4;
/// Vectors of floats fill at least AVX2's registers.
static constexpr unsigned MinLanes = 8;

namespace {

struct Level {
  CPULevel ID;
  StringLiteral Name;
  StringLiteral Processor;
  /// What the vectoriser relies on.
  StringLiteral Features;
  VectorUnit Unit;
};

class Versioner {
public:
  Versioner(Function &Entry, Function &Item, const KernelProperties &Kernel,
            const SplitKernel &Split, const Backend &Target)
      : Entry(Entry), Item(Item), Kernel(Kernel), Split(Split), Target(Target),
        SubGroupSize(Target.subGroupSize(Kernel)) {}
  bool run();

private:
  void extractRegions();
  SmallVector<Function *> vectorizeRegions(const Level &For);
  bool deservesVersion(const Level &For, ArrayRef<Function *> Wide);
  Function &createVersion(const Level &For, ArrayRef<Function *> Wide);
  Value *hasSuitableRows(IRBuilderBase &B, ArrayRef<Function *> Wide);
  void handOver(Function &Version, CPULevel Needed, ArrayRef<Function *> Wide);

  bool hasSubGroupBarriers() const {
    return any_of(Split.Regions,
                  [](const Region &R) { return R.FollowsSubGroupBarrier; });
  }
  bool sharesSlices() const {
    return Kernel.Kind == KernelKind::Partitioned && hasGroups(Kernel);
  }

  Function &Entry;
  Function &Item;
  const KernelProperties &Kernel;
  const SplitKernel &Split;
  const Backend &Target;
  unsigned SubGroupSize;
  /// Each as a function of its own, ready to vectorise, or null.
  SmallVector<Function *> Regions;
};

} // namespace

static constexpr Level Levels[] = {
    {CPULevel::AVX2, "avx2", "x86-64-v3", "+avx2,+fma", {256, false, 8}},
    {CPULevel::AVX512,
     "avx512",
     "x86-64-v4",
     "+avx512bw,+avx512dq,+avx512vl",
     {512, true, 16}},
};

static bool isPresent(const Function *F) { return F != nullptr; }

/// Whether the user left the choice of instructions to us.
static bool isForAnyProcessor(const Function &F) {
  StringRef Features = F.getFnAttribute("target-features").getValueAsString();
  return F.getFnAttribute("target-cpu").getValueAsString() == "x86-64" &&
         !Features.contains("avx");
}

/// Null if the user's -march is below all levels.
static const Level *levelChosenFor(const Function &F, const Backend &Target) {
  uint64_t Preferred =
      F.getFnAttributeAsParsedInteger("prefer-vector-width", UINT64_MAX);
  const MCSubtargetInfo &Processor =
      *Target.targetMachine().getSubtargetImpl(F);
  for (const Level &Each : reverse(Levels))
    if (Each.Unit.RegisterBits <= Preferred &&
        Processor.checkFeatures(Each.Features))
      return &Each;
  return nullptr;
}

/// Makes \p F, and copies of all that it calls, use the level's instructions.
static void raiseTo(const Level &For, Function &F) {
  F.addFnAttr("target-cpu", For.Processor);
  for (Instruction &I : instructions(F)) {
    auto *Call = dyn_cast<CallInst>(&I);
    Function *Callee = Call ? Call->getCalledFunction() : nullptr;
    if (!Callee || Callee->isDeclaration())
      continue;
    std::string Name = (Callee->getName() + "." + For.Name).str();
    Function *Copy = F.getParent()->getFunction(Name);
    if (!Copy) {
      ValueToValueMapTy Copies;
      Copy = CloneFunction(Callee, Copies);
      Copy->setName(Name);
      Copy->setLinkage(GlobalValue::InternalLinkage);
      raiseTo(For, *Copy);
    }
    Call->setCalledFunction(Copy);
  }
}

static bool hasLoop(const Function &F) {
  SmallVector<std::pair<const BasicBlock *, const BasicBlock *>> Loops;
  FindFunctionBackedges(F, Loops);
  return !Loops.empty();
}

static bool callsDefinition(const Function &F) {
  return any_of(instructions(F), [](const Instruction &I) {
    const auto *Call = dyn_cast<CallInst>(&I);
    const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
    return Callee && !Callee->isDeclaration();
  });
}

/// Whether newer instructions may help code that has one lane.
static bool computesMuch(const Function &F) {
  return hasLoop(F) || any_of(instructions(F), [](const Instruction &I) {
           return isa<CallInst>(I) && I.getType()->isFPOrFPVectorTy();
         });
}

/// Otherwise LLVM's own loop passes have work to do: in the region, or in a
/// loop that the lanes run as one.
static bool isAllVectors(Function *Wide) {
  if (!Wide || callsDefinition(*Wide))
    return false;
  auto HasVector = [](const BasicBlock *Block) {
    return any_of(*Block, [](const Instruction &I) {
      return I.getType()->isVectorTy() && !I.getType()->isIntOrIntVectorTy(1);
    });
  };
  DominatorTree Tree(*Wide);
  LoopInfo Loops(Tree);
  return all_of(Loops.getLoopsInPreorder(),
                [&](const Loop *L) { return any_of(L->blocks(), HasVector); });
}

static Function *extractRegion(Function &Item, unsigned Number) {
  Function *Region =
      Function::Create(Item.getFunctionType(), GlobalValue::InternalLinkage,
                       Item.getName() + "." + Twine(Number), Item.getParent());
  Region->copyAttributesFrom(&Item);
  Region->setSubprogram(Item.getSubprogram());
  ValueToValueMapTy Copies;
  for (auto [Old, New] : zip_equal(Item.args(), Region->args())) {
    New.setName(Old.getName());
    Copies[&Old] = &New;
  }
  Copies[Item.getArg(RegionParameter)] =
      ConstantInt::get(Item.getReturnType(), Number);
  SmallVector<ReturnInst *> Returns;
  CloneAndPruneFunctionInto(Region, &Item, Copies, false, Returns);
  if (none_of(instructions(Region), startsInOrderCode))
    return Region;
  Region->eraseFromParent();
  return nullptr;
}

void Versioner::extractRegions() {
  Regions.resize(Split.Regions.size());
  if (Kernel.Kind != KernelKind::Range && !hasGroups(Kernel))
    return;
  // What follows the loop over a slice runs once for many work-items.
  for (auto [Number, Region] : enumerate(MutableArrayRef(Regions).take_front(
           sharesSlices() ? 1 : Regions.size())))
    if (!Split.runsBySubGroup(Number) || SubGroupSize >= MinLanes)
      Region = extractRegion(Item, Number);
  SmallVector<Function *> Present = filter_to_vector(Regions, isPresent);
  SmallVector<unsigned, 2> Counting = {GroupIDParameter};
  if (hasGroups(Kernel))
    Counting = {LocalIDParameter, LinearLocalIDParameter};
  Attribute Small = Attribute::get(
      Item.getContext(), Attribute::Range,
      ConstantRange(APInt(64, 0), APInt(64, format::MaxWorkGroupSize)));
  for (Function *Region : Present) {
    describeInputs(*Region, Kernel);
    for (unsigned Index : seq<unsigned>(LocalIDParameter, RegionParameter))
      Region->addParamAttr(Index, Small);
    for (unsigned Index : Counting)
      Region->addParamAttr(
          Index, Attribute::get(Item.getContext(), CountingAttribute));
  }
  prepareToVectorize(Present, Target);
}

SmallVector<Function *> Versioner::vectorizeRegions(const Level &For) {
  SmallVector<Function *> Wide;
  for (auto [Number, Region] : enumerate(Regions)) {
    VectorUnit Unit = For.Unit;
    if (Split.runsBySubGroup(Number))
      Unit.Lanes = std::min(Unit.Lanes, SubGroupSize);
    else if (Kernel.Kind == KernelKind::Partitioned)
      Unit.Lanes = PartitionLanes;
    else
      Unit.MayDoubleLanes =
          Kernel.Kind == KernelKind::Range || Kernel.Dimensions == 1;
    Wide.push_back(Region ? vectorize(*Region, Unit) : nullptr);
  }
  return Wide;
}

bool Versioner::deservesVersion(const Level &For, ArrayRef<Function *> Wide) {
  // Work-items that took turns at a slice would each pass over all of it.
  if (sharesSlices())
    return Wide[0] && hasComplexSlices(*Regions[0], Kernel);
  // Scalar code gains little from a second version.
  return any_of(Wide, isPresent) ||
         (isForAnyProcessor(Entry) && &For == Levels && computesMuch(Item));
}

Function &Versioner::createVersion(const Level &For,
                                   ArrayRef<Function *> Wide) {
  Function &Version = createLoops(Item, Kernel, Split, SubGroupSize, Wide);
  Version.setName(Entry.getName() + "." + For.Name);
  Version.addFnAttr(Attribute::NoInline);
  if (sharesSlices() || (all_of(Wide, isAllVectors) && !hasSubGroupBarriers()))
    Version.addFnAttr(CleanUpAttribute);
  for (StringRef Name : {"prefer-vector-width", "min-legal-vector-width"})
    Version.addFnAttr(Name, utostr(For.Unit.RegisterBits));
  for (Function *F : make_filter_range(Wide, isPresent)) {
    for (User *Call : to_vector(F->users())) {
      InlineFunctionInfo Inlined;
      InlineFunction(*cast<CallInst>(Call), Inlined);
    }
  }
  return Version;
}

/// The lanes of a vector lie in one row.
Value *Versioner::hasSuitableRows(IRBuilderBase &B, ArrayRef<Function *> Wide) {
  if (none_of(Wide, isPresent) || Kernel.Kind == KernelKind::Partitioned)
    return B.getTrue();
  LaunchHeaderReader Header(B, Entry.getArg(HeaderParameter));
  Value *Length =
      Kernel.Kind == KernelKind::Range ? Header.range(0) : Header.localSize(0);
  if (hasSubGroupBarriers() && Kernel.Dimensions > 1)
    return B.CreateIsNull(
        B.CreateURem(Length, B.getInt64(std::max(SubGroupSize, MinRowLength))));
  return B.CreateICmpUGE(Length, B.getInt64(MinRowLength));
}

/// Ahead of the versions that were added before.
void Versioner::handOver(Function &Version, CPULevel Needed,
                         ArrayRef<Function *> Wide) {
  BasicBlock::iterator Start =
      Entry.getEntryBlock().getFirstNonPHIOrDbgOrAlloca();
  IRBuilder<> B(&*Start);
  Value *Offered = B.CreateLoad(
      B.getInt32Ty(), B.CreateInBoundsPtrAdd(
                          Entry.getArg(HeaderParameter),
                          B.getInt64(offsetof(format::LaunchHeader, Level))));
  Value *Fits =
      B.CreateICmpUGE(Offered, B.getInt32(static_cast<uint32_t>(Needed)));
  Instruction *End = SplitBlockAndInsertIfThen(
      B.CreateAnd(Fits, hasSuitableRows(B, Wide)), Start, /*Unreachable=*/true);
  B.SetInsertPoint(End);
  B.CreateCall(&Version,
               to_vector_of<Value *>(make_pointer_range(Entry.args())));
  B.CreateRetVoid();
  End->eraseFromParent();
}

static void erasePresent(ArrayRef<Function *> Functions) {
  for (Function *F : make_filter_range(Functions, isPresent))
    F->eraseFromParent();
}

bool Versioner::run() {
  bool IsPortable = isForAnyProcessor(Entry);
  const Level *Chosen = IsPortable ? nullptr : levelChosenFor(Entry, Target);
  if (!IsPortable && !Chosen)
    return false;

  extractRegions();
  bool HasVersion = false;
  for (const Level &For : Chosen ? ArrayRef(*Chosen) : ArrayRef(Levels)) {
    SmallVector<Function *> Wide = vectorizeRegions(For);
    if (deservesVersion(For, Wide)) {
      Function &Version = createVersion(For, Wide);
      if (IsPortable)
        raiseTo(For, Version);
      handOver(Version, IsPortable ? For.ID : CPULevel::Baseline, Wide);
      // Every recent processor then leaves only short rows to the entry's own
      // loops, and there is nothing in those to unroll or vectorise.
      if ((Chosen || &For == Levels) && any_of(Wide, isPresent) &&
          !hasLoop(Item) && !callsDefinition(Item))
        Entry.addFnAttr(CleanUpAttribute);
      HasVersion = true;
    }
    erasePresent(Wide);
  }
  erasePresent(Regions);
  return HasVersion;
}

bool cpu::hasComplexSlices(Function &F, const KernelProperties &Kernel) {
  // A slice of several dimensions goes row by row.
  unsigned OwnDepth = std::min(Kernel.Dimensions, 2U);
  DominatorTree Tree(F);
  LoopInfo Loops(Tree);
  // The loops that combine the results come after the slice's.
  auto Combining =
      filter_to_vector(make_pointer_range(instructions(F)),
                       [](Instruction *I) { return startsInOrderCode(*I); });
  return any_of(instructions(F), [&](const Instruction &I) {
    const auto *Call = dyn_cast<CallInst>(&I);
    unsigned Depth = Loops.getLoopDepth(I.getParent());
    return (Depth > OwnDepth || (Depth != 0 && Call && hasVectorMath(*Call))) &&
           none_of(Combining, [&](Instruction *Start) {
             return Tree.dominates(Start, &I);
           });
  });
}

bool cpu::addVersions(Function &Entry, Function &Item,
                      const KernelProperties &Kernel, const SplitKernel &Split,
                      const Backend &Target) {
  return Item.getParent()->getTargetTriple().getArch() == Triple::x86_64 &&
         Item.getInstructionCount() <= MaxInstructions &&
         Versioner(Entry, Item, Kernel, Split, Target).run();
}

Error scythe::vectorizeFunctions(Module &M, const Backend &Target) {
  auto Counts = [](Argument &Arg) {
    return Arg.hasAttribute(CountingAttribute);
  };
  for (Function *F : to_vector(make_pointer_range(M))) {
    const Level *For = levelChosenFor(*F, Target);
    if (!For || F->isDeclaration() || none_of(F->args(), Counts))
      continue;
    prepareToVectorize(F, Target);
    if (vectorize(*F, For->Unit))
      F->eraseFromParent();
  }
  return Error::success();
}
