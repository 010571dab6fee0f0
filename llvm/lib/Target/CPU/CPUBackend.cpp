//===- CPUBackend.cpp - The host's CPU: an ordinary object file -----------===//

#include "../Backends.h"
#include "DebugVariables.h"
#include "ExpandSmallFloats.h"
#include "InstrumentAddresses.h"
#include "Optimize.h"
#include "RedirectMinGWMath.h"
#include "StartStepsTogether.h"
#include "Versions.h"

#include "scythe/IR/AddressSanitizer.h"
#include "scythe/IR/InOrder.h"
#include "scythe/Target/CodeGen.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

using namespace llvm;
using namespace scythe;

/// glibc's can be off by 4 ULP, where SYCL allows 2. One step of Newton's
/// method mends that.
static Value *emitCubeRoot(IRBuilderBase &B, Value *X) {
  Type *Ty = X->getType();
  FunctionCallee Library = B.GetInsertBlock()->getModule()->getOrInsertFunction(
      Ty->isFloatTy() ? "cbrtf" : "cbrt", Ty, Ty);
  Value *Root = B.CreateCall(Library, X);
  Value *Quotient = B.CreateFDiv(X, B.CreateFMul(Root, Root));
  Value *Step =
      B.CreateFDiv(B.CreateFSub(Quotient, Root), ConstantFP::get(Ty, 3.0));
  Value *Refined = B.CreateFAdd(Root, Step);
  return B.CreateSelect(B.createIsFPClass(Root, fcNormal), Refined, Root);
}

/// Whether no other work-group can reach the address. A narrow scope does not
/// show that for a program's own memory, since programs get scopes wrong and
/// GPUs forgive it.
static bool isWithinGroup(const AtomicOperation &Op) {
  using P = WorkItemPrimitive;
  const auto *Base =
      dyn_cast<Instruction>(getUnderlyingObject(Op.Address, /*MaxLookup=*/0));
  std::optional<P> Origin = Base ? asWorkItemPrimitive(*Base) : std::nullopt;
  return Origin == P::LocalMemory || Origin == P::StaticLocalMemory ||
         (Origin == P::Workspace && Op.Scope <= MemoryScope::WorkGroup);
}

/// Of an atomic operation that only one thread can see.
static constexpr StringLiteral GroupScope = "scythe-group";

/// LLVM would lock the bus even for those. Only the vectoriser had to know of
/// them, and of code that runs in order.
static void dropSynchronizationWithinGroup(Function &F) {
  SyncScope::ID Scope = F.getContext().getOrInsertSyncScopeID(GroupScope);
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (startsInOrderCode(I))
      I.eraseFromParent();
    else if (getAtomicSyncScopeID(&I) != Scope)
      continue;
    else if (auto *Update = dyn_cast<AtomicRMWInst>(&I))
      lowerAtomicRMWInst(Update);
    else if (auto *Exchange = dyn_cast<AtomicCmpXchgInst>(&I))
      lowerAtomicCmpXchgInst(Exchange);
    else if (auto *Load = dyn_cast<LoadInst>(&I))
      Load->setAtomic(AtomicOrdering::NotAtomic);
    else
      cast<StoreInst>(I).setAtomic(AtomicOrdering::NotAtomic);
  }
}

/// The header unrolls the loop over a slice for GPUs. Here LLVM's vectoriser
/// interleaves it, and would also pass the request on to each remainder loop.
static void forgetUnrollingOfSlices(Function &Kernel) {
  DominatorTree Tree(Kernel);
  LoopInfo Loops(Tree);
  for (Loop *L : Loops)
    if (findOptionMDForLoop(L, "llvm.loop.unroll.count"))
      L->setLoopID(makePostTransformationMetadata(
          Kernel.getContext(), L->getLoopID(), {"llvm.loop.unroll."}, {}));
}

namespace {

class CPUBackend final : public Backend {
public:
  explicit CPUBackend(const BuildSettings &Settings) : Backend(Settings) {}

  Error lowerKernel(Function &Kernel) const override;

  Value *emitAtomic(IRBuilderBase &B,
                    const AtomicOperation &Op) const override {
    // One thread runs the whole of a work-group.
    if (Op.Address && isWithinGroup(Op))
      return Op.emitInstruction(B, GroupScope);
    return Op.emitInstruction(
        B, Op.Scope <= MemoryScope::WorkGroup ? "singlethread" : "");
  }

  bool runsWorkItemsInOrder() const override { return true; }

  bool hasCLibrary() const override { return true; }
  bool keepsMathCall(StringRef Name) const override {
    if (Name == "exp10" || Name == "sincos")
      return !host().isOSWindows();
    return Name != "cbrt";
  }

  Value *emitMath(IRBuilderBase &B, StringRef Name, Type *Result,
                  ArrayRef<Value *> Args) const override {
    Value *X = Args[0];
    if (Name == "cbrt")
      return emitCubeRoot(B, X);
    if (Name == "exp10")
      return B.CreateBinaryIntrinsic(Intrinsic::pow,
                                     ConstantFP::get(Result, 10.0), X);
    if (Name != "native_recip")
      X = B.CreateUnaryIntrinsic(
          StringSwitch<Intrinsic::ID>(Name)
              .Cases({"sin", "native_sin"}, Intrinsic::sin)
              .Cases({"cos", "native_cos"}, Intrinsic::cos)
              .Case("native_exp2", Intrinsic::exp2)
              .Case("native_log2", Intrinsic::log2)
              .Default(Intrinsic::sqrt),
          X);
    if (Name == "native_recip" || Name == "rsqrt")
      return B.CreateFDiv(ConstantFP::get(Result, 1.0), X);
    return X;
  }

  void optimize(Module &M) const override {
    // First, since the optimiser moves and merges accesses, and loses their
    // lines.
    cpu::instrumentAddresses(M, *this);
    cpu::optimize(M, *this);
  }

  Expected<std::vector<Binary>> assemble(Module &M) const override {
    // Last, so that the optimiser still knew these functions.
    if (host().isOSCygMing())
      cpu::redirectMinGWMath(M, targetMachine());
    Expected<std::string> Code =
        settings().KeepsHostBitcode ? writeBitcode(M) : generateObject(M);
    if (!Code)
      return Code.takeError();
    return std::vector<Binary>{
        {format::ImageKind::NativeCPU, std::move(*Code)}};
  }

private:
  bool vectorizeSlices(Function &Entry, Function &Kernel,
                       KernelProperties Properties,
                       uint64_t &ScratchSize) const;

  const Triple &host() const { return targetMachine().getTargetTriple(); }

  /// Functions keep the -march that they were compiled with.
  void stamp(Module &M) const override {
    // The code may go into a shared library, whatever the object was built for.
    for (GlobalValue &Global : M.global_values())
      if (Global.isDeclaration())
        Global.setDSOLocal(false);
    // Now, before any simplification folds them into 16-bit arithmetic.
    if (M.getTargetTriple().isX86())
      cpu::expandSmallFloats(M);
    if (settings().OptLevel == 0)
      cpu::pinVariables(M);
  }
};

} // namespace

/// Lets a group of work-items share each slice. Consumes \p Kernel.
bool CPUBackend::vectorizeSlices(Function &Entry, Function &Kernel,
                                 KernelProperties Properties,
                                 uint64_t &ScratchSize) const {
  Properties.RequiredGroupSize = {cpu::PartitionLanes, 1, 1};
  Function &Item =
      cpu::createWorkItemFunction(Kernel, Properties, subGroupSize(Properties));
  Item.addFnAttr(Attribute::AlwaysInline);
  std::optional<cpu::SplitKernel> Split = expectedToOptional(
      cpu::splitAtBarriers(Item, Properties.StaticLocalBytes, true));
  if (!Split || !cpu::addVersions(Entry, Item, Properties, *Split, *this)) {
    Item.eraseFromParent();
    return false;
  }
  // The entry's own code uses the same memory.
  ScratchSize = std::max(ScratchSize, Split->ScratchSize);
  return true;
}

Error CPUBackend::lowerKernel(Function &Kernel) const {
  KernelProperties Properties = KernelProperties::of(Kernel);
  // Lanes would interleave their arrays, and leave no room for red zones.
  bool Optimizes = settings().OptLevel != 0 && !isSanitized(Kernel);
  if (settings().OptLevel == 0) {
    cpu::unpinVariables(*Kernel.getParent());
    cpu::describeNDItems(Kernel, Properties);
    cpu::describeLocalMemory(Kernel);
  }
  Function *Copy = nullptr;
  if (Properties.Kind == KernelKind::Partitioned) {
    Properties.RequiredGroupSize = {};
    forgetUnrollingOfSlices(Kernel);
    ValueToValueMapTy Copies;
    if (Optimizes && cpu::hasComplexSlices(Kernel, Properties))
      Copy = CloneFunction(&Kernel, Copies);
  }

  cpu::startStepsTogether(Kernel);
  unsigned Lanes = subGroupSize(Properties);
  Function &Item = cpu::createWorkItemFunction(Kernel, Properties, Lanes);
  Expected<cpu::SplitKernel> Split =
      cpu::splitAtBarriers(Item, Properties.StaticLocalBytes, Optimizes);
  if (!Split)
    return Split.takeError();
  if (Split->Regions.size() > 1)
    cpu::locateVariablesInRegions(Item, settings().OptLevel != 0);
  Function &Entry = cpu::createEntry(Item, Properties, *Split, Lanes);
  uint64_t ScratchSize = Split->ScratchSize;
  if (Optimizes &&
      !(Copy && vectorizeSlices(Entry, *Copy, Properties, ScratchSize)))
    cpu::addVersions(Entry, Item, Properties, *Split, *this);
  Entry.addFnAttr(ScratchSizeAttribute, utostr(ScratchSize));

  // All that comes after Item in the module was made from this kernel.
  for (Function &F : make_range(Item.getIterator(), Item.getParent()->end()))
    dropSynchronizationWithinGroup(F);
  return Error::success();
}

std::unique_ptr<Backend>
scythe::createCPUBackend(const BuildSettings &Settings) {
  return std::make_unique<CPUBackend>(Settings);
}
