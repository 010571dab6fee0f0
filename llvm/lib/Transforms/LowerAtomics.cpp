//===- LowerAtomics.cpp - Lower atomic primitives and fences --------------===//

#include "scythe/Target/Backend.h"
#include "scythe/Transforms/Passes.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace scythe;

Error scythe::lowerAtomics(Module &M, const Backend &Target) {
  for (Function &F : make_early_inc_range(M)) {
    if (!AtomicOperation::isAtomicPrimitive(F))
      continue;
    for (User *U : make_early_inc_range(F.users())) {
      auto *Call = cast<CallInst>(U);
      AtomicOperation Op = AtomicOperation::of(*Call);
      bool OrdersNothing = Op.Kind == AtomicOperation::Fence &&
                           Op.Ordering == AtomicOrdering::Monotonic;
      IRBuilder<> B(Call);
      if (Value *Old = OrdersNothing ? nullptr : Target.emitAtomic(B, Op))
        Call->replaceAllUsesWith(Old);
      Call->eraseFromParent();
    }
    F.eraseFromParent();
  }
  return Error::success();
}
