//===- EarlyStart.cpp - Programmatic dependent launch ---------------------===//

#include "EarlyStart.h"

#include "scythe/IR/Reachability.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace scythe;

/// The first arch with griddepcontrol.
static constexpr unsigned EarlyStartVersion = 90;

/// A load that promises constant memory may be moved ahead of the wait.
static bool mayLoadEarly(const Instruction &I) {
  if (I.hasMetadata(LLVMContext::MD_invariant_load))
    return true;
  const auto *Call = dyn_cast<CallInst>(&I);
  if (!Call)
    return false;
  if (const auto *Assembly = dyn_cast<InlineAsm>(Call->getCalledOperand()))
    return !Assembly->getAsmString().starts_with("atom.");
  const Function *Callee = Call->getCalledFunction();
  return Callee && Callee->isTargetIntrinsic() && Callee->onlyReadsMemory() &&
         !Callee->doesNotAccessMemory();
}

void scythe::allowEarlyStart(Function &Entry, const Device &Dev) {
  // Loads through a pointer to the function object are of that kind too.
  if (Dev.Version < EarlyStartVersion || !Entry.getArg(1)->hasByValAttr())
    return;
  Reach Reached = reachableFrom(Entry);
  for (const GlobalValue *Global : Reached.keys())
    if (const auto *F = dyn_cast<Function>(Global);
        F && any_of(instructions(*F), mayLoadEarly))
      return;

  // LLVM's intrinsic would not hold accesses back.
  IRBuilder<> B(&*Entry.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  B.CreateCall(InlineAsm::get(FunctionType::get(B.getVoidTy(), false),
                              "griddepcontrol.wait;", "~{memory}",
                              /*hasSideEffects=*/true));
  Entry.addFnAttr(AwaitsEarlierKernelsAttribute);
}
