//===- AnswerQuestions.cpp - What the headers ask of the target -----------===//

#include "scythe/IR/InOrder.h"
#include "scythe/Target/Backend.h"
#include "scythe/Transforms/Passes.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace scythe;

static void answer(Module &M, WorkItemPrimitive Question,
                   function_ref<bool(const CallInst &)> Answer) {
  SetVector<Function *> Askers;
  for (CallInst *Call : callsTo(M, Question)) {
    Askers.insert(Call->getFunction());
    bool IsSo = Answer(*Call);
    if (IsSo && Question == WorkItemPrimitive::RunsInOrder)
      startInOrderCodeAt(*Call);
    Call->replaceAllUsesWith(ConstantInt::get(Call->getType(), IsSo));
    Call->eraseFromParent();
  }
  for (Function *F : Askers)
    removeUnreachableBlocks(*F);
}

Error scythe::answerQuestions(Module &M, const Backend &Target) {
  answer(M, WorkItemPrimitive::RunsInOrder,
         [&](const CallInst &) { return Target.runsWorkItemsInOrder(); });
  answer(M, WorkItemPrimitive::CanCombine, [&](const CallInst &Call) {
    return Target.canCombine(Collective::of(Call));
  });
  return Error::success();
}
