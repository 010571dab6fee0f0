//===- LowerPrintf.cpp - Print as the target does -------------------------===//

#include "scythe/IR/Services.h"
#include "scythe/Target/Backend.h"
#include "scythe/Transforms/Passes.h"

using namespace llvm;
using namespace scythe;

Error scythe::lowerPrintf(Module &M, const Backend &Target) {
  for (CallInst *Call : callsTo(M, PrintfService)) {
    IRBuilder<> B(Call);
    Expected<Value *> Result =
        Target.emitPrintf(B, to_vector_of<Value *>(Call->args()));
    if (!Result)
      return Result.takeError();
    Call->replaceAllUsesWith(*Result);
    Call->eraseFromParent();
  }
  return Error::success();
}
