//===- InlinePrimitiveUsers.cpp - Bring primitives into kernels -----------===//

#include "scythe/IR/Services.h"
#include "scythe/Target/Backend.h"
#include "scythe/Target/CodeGen.h"
#include "scythe/Transforms/Passes.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace scythe;

static constexpr StringLiteral MinimalPipeline =
    "always-inline,function(sroa,instsimplify),globaldce";

/// The CPU's loops keep whatever lives across a barrier in memory, so a kernel
/// is shrunk first. Unrolling the loops over dimensions turns ids into scalars.
static constexpr StringLiteral ShrinkingPipeline =
    "function(lower-expect),"
    "cgscc(inline,function(sroa,early-cse,simplifycfg,"
    "loop(loop-rotate,loop-unroll-full),sroa,"
    "instcombine<no-verify-fixpoint>,simplifycfg)),"
    "always-inline,globaldce";

/// Lets the clean-up merge and drop queries.
static void markPure(Function &Query) {
  Query.setDoesNotAccessMemory();
  Query.setWillReturn();
  Query.setNotConvergent();
  for (User *U : Query.users())
    if (auto *Call = dyn_cast<CallInst>(U))
      Call->setNotConvergent();
}

static void forceInliningOfCallers(Module &M, ArrayRef<Function *> Primitives) {
  for (Function *Kernel : kernelsOf(M))
    Kernel->removeFnAttr(Attribute::OptimizeNone);
  for (Function *Caller : transitiveCallers(Primitives)) {
    Caller->removeFnAttr(Attribute::OptimizeNone);
    Caller->removeFnAttr(Attribute::NoInline);
    Caller->addFnAttr(Attribute::AlwaysInline);
    for (User *U : Caller->users())
      if (auto *Call = dyn_cast<CallInst>(U))
        Call->removeFnAttr(Attribute::NoInline);
  }
}

Error scythe::inlinePrimitiveUsers(Module &M, const Backend &Target) {
  SmallVector<Function *> Primitives;
  for (Function &F : M) {
    std::optional<WorkItemPrimitive> Primitive = asWorkItemPrimitive(F);
    if (Primitive && isQuery(*Primitive))
      markPure(F);
    if (Primitive || AtomicOperation::isAtomicPrimitive(F) || isService(F))
      Primitives.push_back(&F);
  }
  forceInliningOfCallers(M, Primitives);

  runPasses(M, Target,
            Target.settings().OptLevel == 0 ? MinimalPipeline
                                            : ShrinkingPipeline);

  for (Function &F : M)
    if (asWorkItemPrimitive(F) || isService(F))
      for (User *U : F.users())
        if (auto *Call = dyn_cast<CallInst>(U);
            Call && !isKernel(*Call->getFunction()))
          return errorIn(*Call->getFunction(),
                         "uses work-item functions, assert, printf or a "
                         "device_global but cannot be inlined into its kernel; "
                         "remove any C varargs or target attribute from it");
  return Error::success();
}
