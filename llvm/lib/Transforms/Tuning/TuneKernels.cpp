//===- TuneKernels.cpp - Which kernels get a tuned entry ------------------===//
//
// Three kinds do. A range kernel that loads too little to keep memory busy is
// coarsened. A kernel whose local accessors have likely sizes gets those as
// constants, as a CUDA kernel's __shared__ arrays have theirs. And where a
// driver makes the code, a kernel with `int` indices learns that its ids fit.
//
// A range kernel that gathers is marked instead: large groups share its lines.
//
//===----------------------------------------------------------------------===//

#include "Coarsen.h"
#include "Lockstep.h"

#include "scythe/IR/AccessPatterns.h"
#include "scythe/IR/MathFunctions.h"
#include "scythe/IR/Tuning.h"
#include "scythe/Target/Backend.h"
#include "scythe/Transforms/Passes.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace scythe;

static constexpr uint64_t MaxItems = 8;
/// Limits for all of a thread's work-items, on registers and on build time.
static constexpr uint64_t MaxLoadedBytes = 256;
static constexpr uint64_t MaxInstructions = 800;
static constexpr uint64_t InstructionsPerMathCall = 25;
/// Fewer groups for each compute unit would leave it short of threads.
static constexpr unsigned MinGroups = 4;
/// Long groups must be many, or the last of them leave most units idle.
static constexpr unsigned MinLoopingGroups = 16;

namespace {

/// What one work-item moves in one direction. Its accesses to one array count
/// as one stream: those of a stencil, say, mostly hit the cache.
struct Traffic {
  void add(const Value *Address, uint64_t Size, const Strides &Between) {
    const Value *Array = getUnderlyingObject(Address, /*MaxLookup=*/0);
    uint64_t &Width = Streams[offsetInObject(*Array).value_or(UINT32_MAX)];
    Width =
        std::max({Width, Size, std::min(Between.of(Address), MaxLoadedBytes)});
    Widest = std::max(Widest, Width);
    Bytes += Size;
  }
  uint64_t streamedBytes() const { return sum_of(Streams.values()); }

  uint64_t Bytes = 0;
  /// The bytes between neighbours, by the array's place in the function object.
  SmallDenseMap<uint64_t, uint64_t> Streams;
  uint64_t Widest = 0;
};

/// The part of a kernel that coarsening repeats.
struct Workload {
  explicit Workload(Function &Kernel) : Between(Kernel) {}
  void add(const Instruction &I);

  Strides Between;
  Traffic Loads, Stores;
  uint64_t Instructions = 0;
};

} // namespace

void Workload::add(const Instruction &I) {
  ++Instructions;
  if (const Value *Address = getLoadStorePointerOperand(&I)) {
    (isa<LoadInst>(I) ? Loads : Stores)
        .add(Address, I.getDataLayout().getTypeStoreSize(getLoadStoreType(&I)),
             Between);
  } else if (const auto *Block = dyn_cast<MemIntrinsic>(&I)) {
    std::optional<APInt> Length = Block->getLengthInBytes();
    uint64_t Size =
        Length ? Length->getLimitedValue(MaxLoadedBytes) : MaxLoadedBytes;
    Stores.add(Block->getDest(), Size, Between);
    if (const auto *Copy = dyn_cast<MemTransferInst>(Block))
      Loads.add(Copy->getSource(), Size, Between);
  } else if (const auto *Call = dyn_cast<CallInst>(&I)) {
    const MathFunction *Math = asMathFunction(*Call->getCalledFunction());
    if (Math && Math->Kind == MathFunction::Library)
      Instructions += InstructionsPerMathCall;
  }
}

/// Unrolling already keeps a loop's loads in flight. It gains only where the
/// work-items share some, as the rows of a matrix product do.
static bool sharesALoad(ArrayRef<BasicBlock *> Blocks, const Lockstep &Paths) {
  return any_of(Blocks, [&](const BasicBlock *Block) {
    return any_of(*Block, [&](const Instruction &I) {
      return isa<LoadInst>(I) && !Paths.varies(&I) && !offsetInObject(I);
    });
  });
}

static Tuning planCoarsening(Function &Kernel, uint64_t BytesInFlight) {
  KernelProperties Properties = KernelProperties::of(Kernel);
  if (Properties.Kind != KernelKind::Range || Properties.RequiredGroupSize[0] ||
      Properties.GroupSizeHint[0])
    return {};
  std::optional<Lockstep> Paths =
      Lockstep::of(Kernel, format::coarsenedAxis(Properties.Dimensions));
  if (!Paths)
    return {};
  SmallVector<BasicBlock *> Looping = blocksInLoops(Kernel);
  if (!Looping.empty() && !sharesALoad(Looping, *Paths))
    return {};

  Workload Item(Kernel);
  for (const Instruction &I : instructions(Kernel))
    if (Paths->varies(&I) && !offsetInObject(I))
      Item.add(I);
  uint64_t Streamed =
      (Item.Loads.Bytes ? Item.Loads : Item.Stores).streamedBytes();
  // Strided accesses rely on the cache, which more of them would overflow.
  if (!Streamed || Item.Stores.Widest >= BytesInFlight)
    return {};
  Tuning Plan;
  Plan.Items =
      std::min(bit_ceil(divideCeil(BytesInFlight, Streamed)), MaxItems);
  while (Plan.Items > 1 && (Plan.Items * Item.Loads.Bytes > MaxLoadedBytes ||
                            Plan.Items * Item.Instructions > MaxInstructions))
    Plan.Items /= 2;
  if (Plan.Items > 1)
    Plan.MinGroups = Looping.empty() ? MinGroups : MinLoopingGroups;
  return Plan;
}

static SmallVector<Instruction *> loadsOf(const format::CapturedValue &Capture,
                                          Function &Kernel) {
  SmallVector<Instruction *> Loads;
  for (Instruction &I : instructions(Kernel))
    if (I.getType()->isIntegerTy(64) && offsetInObject(I) == Capture.Offset)
      Loads.push_back(&I);
  return Loads;
}

/// Whether it keeps only 32 bits of a global id, or of a sum with one.
static bool narrowsGlobalID(Function &Kernel) {
  using namespace PatternMatch;
  SmallSetVector<Value *, 8> Sums;
  Sums.insert_range(callsTo(Kernel, WorkItemPrimitive::GlobalID));
  for (unsigned Next = 0; Next < Sums.size(); ++Next) {
    for (User *U : Sums[Next]->users()) {
      if ((isa<TruncInst>(U) && U->getType()->isIntegerTy(32)) ||
          match(U, m_Shl(m_Value(), m_SpecificInt(32))) ||
          match(U, m_And(m_Value(), m_SpecificInt(UINT32_MAX))))
        return true;
      if (match(U, m_Add(m_Value(), m_Value())) ||
          match(U, m_Sub(m_Value(), m_Value())))
        Sums.insert(U);
    }
  }
  return false;
}

static void addTunedEntry(Function &Kernel, const Tuning &Plan) {
  ValueToValueMapTy Map;
  Function *Entry = CloneFunction(&Kernel, Map);
  Entry->setName(tunedSymbol(Kernel.getName()));
  Plan.attachTo(*Entry);
  if (Plan.Items > 1)
    coarsen(*Entry, Plan.Items);
  for (const format::CapturedValue &Capture : Plan.Captures) {
    for (Instruction *Load : loadsOf(Capture, *Entry)) {
      Load->replaceAllUsesWith(
          ConstantInt::get(Load->getType(), Capture.Value));
      Load->eraseFromParent();
    }
  }
}

Error scythe::tuneKernels(Module &M, const Backend &Target) {
  if (Target.settings().OptLevel < 2)
    return Error::success();
  unsigned BytesInFlight = Target.device().family().BytesInFlight;
  for (Function *Kernel : kernelsOf(M)) {
    Tuning Plan;
    if (BytesInFlight) {
      if (KernelProperties::of(*Kernel).Kind == KernelKind::Range &&
          gathersInALoop(*Kernel))
        Kernel->addFnAttr(PrefersLargeGroupsAttribute);
      Plan = planCoarsening(*Kernel, BytesInFlight);
      for (const format::CapturedValue &Capture : likelyCaptures(*Kernel))
        if (!loadsOf(Capture, *Kernel).empty())
          Plan.Captures.push_back(Capture);
    }
    if (Plan.Items > 1 || !Plan.Captures.empty() ||
        (Target.needsNarrowIDs() && narrowsGlobalID(*Kernel)))
      addTunedEntry(*Kernel, Plan);
  }
  return Error::success();
}
