//===- HidePrivateFills.cpp - No fills of a part of a private array -------===//
//
// Intel's CPU driver interleaves the arrays of neighbouring work-items, and
// then misplaces a memset of a part of one. So the zeros of
// `int a[8] = {x, y, z, w}` are lost. It makes such a memset by itself, from a
// whole one or from stores, so it must not see that they store the same.
//
// That would cost most where the driver can unroll an array away and fold its
// constants, so those arrays are unrolled away here.
//
//===----------------------------------------------------------------------===//

#include "SPIRVBuiltins.h"
#include "SPIRVLegalize.h"

#include "scythe/Target/Backend.h"
#include "scythe/Target/CodeGen.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/Utils/Local.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

#include <numeric>

using namespace llvm;
using namespace scythe;

static constexpr uint64_t MaxUnrolledInstructions = 2000;
/// The driver keeps a place for each value that outlives a barrier, so a large
/// array that is taken apart would shrink the largest work-group.
static constexpr uint64_t MaxUnrolledBytes = 256;

namespace {
struct Access {
  Instruction *At;
  Value *Address;
};
} // namespace

/// By the variable that they may be to.
static MapVector<const AllocaInst *, SmallVector<Access>>
findAccesses(Function &F) {
  MapVector<const AllocaInst *, SmallVector<Access>> Found;
  for (Instruction &I : instructions(F)) {
    if (!isa<LoadInst, StoreInst, MemIntrinsic>(I))
      continue;
    for (Value *Operand : I.operand_values()) {
      SmallVector<const Value *> Objects;
      if (Operand->getType()->isPointerTy())
        getUnderlyingObjects(Operand, Objects, nullptr, /*MaxLookup=*/0);
      for (const Value *Object : Objects)
        if (const auto *Variable = dyn_cast<AllocaInst>(Object))
          Found[Variable].push_back({&I, Operand});
    }
  }
  return Found;
}

/// Whether it is a memset, or could become a part of one.
static bool isFill(const Access &A) {
  auto *Store = dyn_cast<StoreInst>(A.At);
  if (!Store)
    return isa<MemSetInst>(A.At);
  Value *Stored = Store->getValueOperand();
  return isa<ConstantInt, ConstantFP, ConstantPointerNull>(Stored) &&
         isBytewiseValue(Stored, Store->getDataLayout());
}

/// The loops whose counters decide the addresses. Empty if anything else does.
static SmallSetVector<Loop *, 4> countingLoops(ArrayRef<Access> Accesses,
                                               LoopInfo &Loops,
                                               ScalarEvolution &Evolution) {
  SmallSetVector<Loop *, 4> Counting;
  auto IsUnknown = [&](const SCEV *Part) {
    if (const auto *Counter = dyn_cast<SCEVAddRecExpr>(Part))
      Counting.insert(Loops.getLoopFor(Counter->getLoop()->getHeader()));
    const auto *Leaf = dyn_cast<SCEVUnknown>(Part);
    return Leaf && !isa<AllocaInst>(Leaf->getValue()->stripPointerCasts());
  };
  for (const Access &A : Accesses)
    if (SCEVExprContains(Evolution.getSCEV(A.Address), IsUnknown))
      return {};
  return Counting;
}

/// Whether \p Counting, taken together, are short enough to write out.
static bool canUnroll(ArrayRef<Loop *> Counting, ScalarEvolution &Evolution) {
  uint64_t Instructions = 0;
  for (const Loop *L : Counting) {
    if (!Evolution.getSmallConstantTripCount(L) ||
        hasUnrollTransformation(L) & TM_Disable)
      return false;
    uint64_t Size = 0;
    for (const BasicBlock *Block : L->blocks())
      Size += Block->size();
    for (const Loop *Outer : Counting)
      if (Outer->contains(L))
        Size = SaturatingMultiply<uint64_t>(
            Size, Evolution.getSmallConstantTripCount(Outer));
    Instructions = SaturatingAdd(Instructions, Size);
  }
  return Instructions <= MaxUnrolledInstructions;
}

static void unrollFilledArrays(Function &F, const Backend &Target) {
  DominatorTree Tree(F);
  LoopInfo Loops(Tree);
  TargetLibraryInfoImpl NoLibrary(F.getParent()->getTargetTriple());
  TargetLibraryInfo Library(NoLibrary);
  AssumptionCache Assumptions(F);
  ScalarEvolution Evolution(F, Library, Assumptions, Tree, Loops);
  bool Unrolls = false;
  for (const auto &[Variable, Accesses] : findAccesses(F)) {
    std::optional<TypeSize> Size =
        Variable->getAllocationSize(F.getDataLayout());
    if (!Size || *Size > MaxUnrolledBytes || none_of(Accesses, isFill))
      continue;
    auto Counting = countingLoops(Accesses, Loops, Evolution);
    if (!canUnroll(Counting.getArrayRef(), Evolution))
      continue;
    for (Loop *L : Counting)
      addStringMetadataToLoop(L, "llvm.loop.unroll.full", 1);
    Unrolls |= !Counting.empty();
  }
  if (Unrolls)
    runFunctionPasses(&F, Target,
                      "loop(loop-unroll-full),instsimplify,sroa,instsimplify,"
                      "simplifycfg");
}

/// Whether no unrolling can make it a constant.
static bool comesFromData(const Value *V, unsigned Depth = 0) {
  if (const auto *Load = dyn_cast<LoadInst>(V))
    return !isa<AllocaInst>(getUnderlyingObject(Load->getPointerOperand()));
  return Depth < 2 * MaxAnalysisRecursionDepth &&
         isa<BinaryOperator, CastInst, GetElementPtrInst>(V) &&
         any_of(
             cast<User>(V)->operand_values(),
             [&](const Value *Operand) {
               return comesFromData(Operand, Depth + 1);
             });
}

/// The driver shortens a memset only if it knows where a store lands. It does
/// not in a histogram, say.
static bool staysWhole(const MemSetInst &Fill, const AllocaInst &Variable,
                       ArrayRef<Access> Accesses) {
  std::optional<APInt> Length = Fill.getLengthInBytes();
  std::optional<TypeSize> Size =
      Variable.getAllocationSize(Fill.getDataLayout());
  return Length && Size && *Length == *Size &&
         all_of(Accesses, [&](const Access &A) {
           return A.At == &Fill || isa<LoadInst>(A.At) ||
                  comesFromData(A.Address);
         });
}

static void hideStoredValue(StoreInst &Store) {
  IRBuilder<> B(&Store);
  Value *Stored = Store.getValueOperand();
  Value *Zero = spirv::emitHiddenZero(B);
  if (Stored->getType()->isPointerTy())
    return Store.setOperand(0, B.CreateIntToPtr(Zero, Stored->getType()));

  // Any byte that repeats can become a memset, so each gets a zero of its own.
  Type *Bits = B.getIntNTy(Stored->getType()->getPrimitiveSizeInBits());
  auto *Address = dyn_cast<GEPOperator>(Store.getPointerOperand());
  if (Address && Bits->isIntegerTy(8))
    Zero = B.CreateMul(Zero, emitGEPOffset(&B, Store.getDataLayout(), Address));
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

void spirv::hidePrivateFills(Function &F, const Backend &Target) {
  if (Target.settings().OptLevel != 0)
    unrollFilledArrays(F, Target);

  // With the size of an element. One may be to several variables.
  MapVector<Instruction *, uint64_t> Fills;
  for (const auto &[Variable, Accesses] : findAccesses(F)) {
    uint64_t Size = elementSize(Accesses);
    for (const Access &A : make_filter_range(Accesses, isFill))
      if (auto *Fill = dyn_cast<MemSetInst>(A.At);
          !Fill || !staysWhole(*Fill, *Variable, Accesses))
        Fills[A.At] = Size;
  }
  for (auto [I, Size] : Fills)
    hideStoredValue(isa<StoreInst>(I) ? *cast<StoreInst>(I)
                                      : expandFill(*cast<MemSetInst>(I), Size));
}
