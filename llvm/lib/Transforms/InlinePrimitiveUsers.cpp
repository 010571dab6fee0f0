//===- InlinePrimitiveUsers.cpp - Bring primitives into kernels -----------===//

#include "scythe/Target/Backend.h"
#include "scythe/Target/CodeGen.h"
#include "scythe/Transforms/Passes.h"
#include "llvm/ADT/SetVector.h"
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

static void forceInliningOfCallers(SetVector<Function *> Callees) {
  for (size_t Next = 0; Next != Callees.size(); ++Next) {
    for (User *U : Callees[Next]->users()) {
      auto *Call = dyn_cast<CallInst>(U);
      if (!Call)
        continue;
      Call->removeFnAttr(Attribute::NoInline);
      Function *Caller = Call->getFunction();
      Caller->removeFnAttr(Attribute::OptimizeNone);
      if (isKernel(*Caller) || !Callees.insert(Caller))
        continue;
      Caller->removeFnAttr(Attribute::NoInline);
      Caller->addFnAttr(Attribute::AlwaysInline);
    }
  }
}

Error scythe::inlinePrimitiveUsers(Module &M, const Backend &Target) {
  SetVector<Function *> Primitives;
  for (Function &F : M) {
    std::optional<WorkItemPrimitive> Primitive = asWorkItemPrimitive(F);
    if (Primitive && !synchronizes(*Primitive))
      markPure(F);
    if (Primitive || AtomicOperation::isAtomicPrimitive(F))
      Primitives.insert(&F);
  }
  forceInliningOfCallers(Primitives);

  runPasses(M, Target,
            Target.settings().OptLevel == 0 ? MinimalPipeline
                                            : ShrinkingPipeline);

  for (Function &F : M)
    if (asWorkItemPrimitive(F))
      for (User *U : F.users())
        if (auto *Call = dyn_cast<CallInst>(U);
            Call && !isKernel(*Call->getFunction()))
          return errorIn(
              *Call->getFunction(),
              "uses work-item functions but cannot be inlined into its kernel; "
              "remove any C varargs or target attribute from it");
  return Error::success();
}
