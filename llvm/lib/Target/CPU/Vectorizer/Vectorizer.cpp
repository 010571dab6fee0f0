//===- Vectorizer.cpp - Run work-items in the lanes of vectors ------------===//

#include "Vectorizer.h"

#include "Interleave.h"
#include "Strategy.h"
#include "VectorMath.h"
#include "Widener.h"

#include "scythe/Target/CodeGen.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace scythe;
using namespace scythe::cpu;

/// Calls are inlined until a function has this many instructions.
static constexpr unsigned InliningLimit = 3000;

/// No function with private arrays has more lanes.
static constexpr unsigned InterleavedCopies = 16;

/// LLVM understands scalar code better than masked code, so it goes first.
static constexpr StringLiteral Simplification =
    "sroa,early-cse,simplifycfg,instcombine<no-verify-fixpoint>,"
    "loop-mssa(loop-rotate,licm),loop(indvars,loop-unroll-full),sroa,"
    "scalarizer<load-store>,early-cse<memssa>,"
    "instcombine<no-verify-fixpoint>,simplifycfg";
static constexpr StringLiteral Canonicalization =
    "adce,lower-switch,loop-simplify,lcssa";

static void inlineCalls(Function &F) {
  SmallVector<CallBase *> Calls;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallBase>(&I))
      Calls.push_back(Call);
  unsigned Size = F.getInstructionCount();
  while (!Calls.empty()) {
    CallBase *Call = Calls.pop_back_val();
    Function *Callee = Call->getCalledFunction();
    if (!Callee || Callee->isDeclaration() || Call->isNoInline())
      continue;
    Size += Callee->getInstructionCount();
    InlineFunctionInfo Inlined;
    if (Size <= InliningLimit && InlineFunction(*Call, Inlined).isSuccess())
      append_range(Calls, Inlined.InlinedCallSites);
  }
}

/// They speak of one work-item.
static void dropHints(Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    I.setMetadata(LLVMContext::MD_alias_scope, nullptr);
    I.setMetadata(LLVMContext::MD_noalias, nullptr);
    if (isa<LifetimeIntrinsic, NoAliasScopeDeclInst, AssumeInst>(I))
      I.eraseFromParent();
  }
}

static void interleaveArrays(Function &F) {
  for (Instruction &I : F.getEntryBlock()) {
    auto *Array = dyn_cast<AllocaInst>(&I);
    if (!Array || Array->isArrayAllocation())
      continue;
    if (std::optional<uint64_t> Size = interleave(*Array, InterleavedCopies)) {
      Array->setAllocatedType(
          ArrayType::get(Array->getAllocatedType(), InterleavedCopies));
      noteShape(*Array, Shape::linear(static_cast<int64_t>(*Size)));
    }
  }
}

void cpu::prepareToVectorize(ArrayRef<Function *> Functions,
                             const Backend &Target) {
  for (Function *F : Functions)
    inlineCalls(*F);
  runFunctionPasses(Functions, Target, Simplification);
  for (Function *F : Functions) {
    dropHints(*F);
    interleaveArrays(*F);
  }
  runFunctionPasses(Functions, Target, Canonicalization);
}

/// Those in which a work-item steps through arrays, and sums no floats.
static SmallVector<const Loop *>
contiguousLoops(Function &F, DominatorTree &Tree, LoopInfo &Loops) {
  TargetLibraryInfoImpl Library(F.getParent()->getTargetTriple());
  TargetLibraryInfo LibraryInfo(Library);
  AssumptionCache Assumptions(F);
  ScalarEvolution Evolution(F, LibraryInfo, Assumptions, Tree, Loops);
  SmallVector<const Loop *> Found;
  for (const Loop *L : Loops.getLoopsInPreorder()) {
    bool Steps = false;
    auto Suits = [&](Instruction &I) {
      if (!isa<LoadInst, StoreInst>(I))
        return isa<PHINode>(I)
                   ? I.getType()->isIntOrPtrTy()
                   : !isa<CallInst>(I) || !hasVectorMath(cast<CallInst>(I));
      const SCEV *Address = Evolution.getSCEV(getLoadStorePointerOperand(&I));
      if (Evolution.isLoopInvariant(Address, L))
        return true;
      const auto *Moving = dyn_cast<SCEVAddRecExpr>(Address);
      Steps = true;
      return Moving && Moving->getStepRecurrence(Evolution) ==
                           Evolution.getElementSize(&I);
    };
    if (L->getNumBlocks() == 1 && all_of(*L->getHeader(), Suits) && Steps &&
        Evolution.hasLoopInvariantBackedgeTakenCount(L))
      Found.push_back(L);
  }
  return Found;
}

Function *cpu::vectorize(Function &F, const VectorUnit &Unit) {
  DominatorTree Tree(F);
  LoopInfo Loops(Tree);
  if (!Schedule::isPossible(F, Loops))
    return nullptr;
  ShapeMap Given;
  for (Argument &Arg : F.args())
    if (Arg.hasAttribute(CountingAttribute))
      Given[&Arg] = Shape::linear(1);
  Shapes Known(F, Loops, Given);
  Strategy Plan(Known, Unit);
  if (!Plan.isPossible() || !Plan.pays(contiguousLoops(F, Tree, Loops)))
    return nullptr;
  if (Unit.MayDoubleLanes && Plan.gainsFromMoreLanes())
    Plan.Unit.Lanes *= 2;
  return &Widener(F, Plan).run();
}
