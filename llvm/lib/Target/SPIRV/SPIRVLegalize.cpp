//===- SPIRVLegalize.cpp - The order of the legaliser's steps -------------===//

#include "SPIRVLegalize.h"

#include "scythe/IR/Kernel.h"
#include "scythe/Target/Backend.h"
#include "scythe/Target/CodeGen.h"
#include "scythe/Target/LowerMath.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

#include <deque>

using namespace llvm;
using namespace scythe;
using namespace scythe::spirv;

void spirv::rewriteInstructions(Function &F, Rewrite Rule) {
  std::deque<Instruction *> Work;
  append_range(Work, make_pointer_range(instructions(F)));
  IRBuilder<ConstantFolder, IRBuilderCallbackInserter> B(
      F.getContext(), ConstantFolder(),
      IRBuilderCallbackInserter(
          [&](Instruction *New) { Work.push_back(New); }));
  while (!Work.empty()) {
    Instruction *I = Work.front();
    Work.pop_front();
    B.SetInsertPoint(I);
    if (Value *Replacement = Rule(B, *I)) {
      I->replaceAllUsesWith(Replacement);
      I->eraseFromParent();
    }
  }
}

/// The steps see only instructions, so constant expressions become those first.
static Error forEachDefinition(Module &M, Error (*Step)(Function &)) {
  convertUsersOfConstantsToInstructions(
      to_vector_of<Constant *>(make_pointer_range(M.globals())));
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    // Only there can an instruction use itself.
    EliminateUnreachableBlocks(F);
    if (Error E = Step(F))
      return E;
  }
  return Error::success();
}

static Error legalizeEffects(Function &F) {
  returnAtTraps(F);
  dropHints(F);
  narrowIndices(F);
  if (Error E = legalizeAllocas(F))
    return E;
  if (Error E = lowerAtomicInstructions(F))
    return E;
  splitAggregates(F);
  prepareForScalarizer(F);
  return Error::success();
}

/// Each step may emit what a later one removes.
static Error legalizeScalars(Function &F) {
  legalizeAddresses(F);
  promoteSmallFloats(F);
  expandOperations(F);
  return Error::success();
}

static Error legalizeIntegers(Function &F) {
  if (Error E = widenOddIntegers(F))
    return E;
  return splitWideIntegers(F);
}

/// The code generator takes any other width, and computes wrong results.
static Error checkIntegers(Function &F) {
  for (Instruction &I : instructions(F))
    if (Type *Ty = I.getType();
        Ty->isIntegerTy() && !Ty->isIntegerTy(1) && !isNativeInteger(Ty))
      return errorIn(I, "has an integer of " + Twine(Ty->getIntegerBitWidth()) +
                            " bits that Scythe failed to rewrite for SPIR-V; "
                            "report this, and try -O0");
  return Error::success();
}

static Error checkInlineAssembly(Function &F) {
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallBase>(&I); Call && Call->isInlineAsm())
      return errorIn(I, "has inline assembly, which SPIR-V kernels cannot; put "
                        "it under '#ifndef __SPIR__'");
  return Error::success();
}

Error spirv::legalize(Module &M, const Backend &Target) {
  if (Error E = legalizeInitializers(M))
    return E;
  runPasses(M, Target,
            "function(lower-expect,lower-constant-intrinsics,"
            "scalarize-masked-mem-intrin)");
  bool MayRunOnCPU = Target.device().possibleAspects() & aspectBit(Aspect::cpu);
  bool IsOptimized = Target.settings().OptLevel != 0;
  if (MayRunOnCPU && IsOptimized)
    for (Function &F : M)
      if (!F.isDeclaration())
        unrollFilledArrays(F, Target);
  if (Error E = forEachDefinition(M, legalizeEffects))
    return E;

  // SPIR-V has only some lengths and element types. Drivers vectorise across
  // work-items, and so split the vectors of one anyway.
  runPasses(M, Target,
            "function(instsimplify,scalarizer<load-store>,instsimplify,adce)");
  if (Error E = forEachDefinition(M, legalizeScalars))
    return E;
  // Takes apart the pairs that expansions return, which may hold any integer.
  runPasses(M, Target, "function(instsimplify,dce)");
  if (Error E = forEachDefinition(M, legalizeIntegers))
    return E;
  // For the maths that was on vectors, small floats or wide integers.
  if (Error E = lowerMath(M, Target))
    return E;

  runPasses(M, Target, "function(instsimplify,dce),globaldce");
  if (MayRunOnCPU)
    IsOptimized ? hideMisreadStrides(M) : hideAllStrides(M);
  for (Function &F : M) {
    if (MayRunOnCPU && !F.isDeclaration()) {
      hideNegations(F, IsOptimized);
      hidePrivateFills(F);
    }
    // Last, because simplifying can bring two casts together.
    separateCasts(F);
    if (Error E = checkIntegers(F))
      return E;
    if (Error E = checkInlineAssembly(F))
      return E;
  }
  return Error::success();
}
