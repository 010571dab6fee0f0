//===- AddressSanitizer.cpp - -fsanitize=address in kernels ---------------===//

#include "scythe/IR/AddressSanitizer.h"

#include "scythe/IR/Kernel.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace scythe;

bool scythe::isSanitized(const Function &F) {
  return F.hasFnAttribute(Attribute::SanitizeAddress);
}

void scythe::dropSanitizerCalls(Module &M) {
  for (Function &F : M) {
    if (!F.isDeclaration() ||
        none_of(
            ArrayRef<StringRef>{"__asan_", "__lsan_", "__sanitizer_"},
            [&](StringRef Start) { return F.getName().starts_with(Start); }))
      continue;
    for (User *Use : make_early_inc_range(F.users()))
      if (auto *Call = dyn_cast<CallInst>(Use);
          Call && Call->getCalledFunction() == &F) {
        if (!Call->use_empty())
          Call->replaceAllUsesWith(Constant::getNullValue(Call->getType()));
        Call->eraseFromParent();
      }
  }
}

void scythe::chooseSanitizedCode(Module &M) {
  for (Function &F : M)
    if (!F.hasFnAttribute(ASanAttribute))
      F.removeFnAttr(Attribute::SanitizeAddress);
  if (none_of(M, isSanitized))
    return;

  // Code that uses a primitive is inlined whatever its attributes, so each
  // access must say for itself that it wants no check.
  for (Function &F : M) {
    if (isSanitized(F))
      continue;
    for (Instruction &I : instructions(F))
      if (I.mayReadOrWriteMemory())
        I.setNoSanitizeMetadata();
    if (isKernel(F))
      F.addFnAttr(Attribute::SanitizeAddress);
  }
}

void scythe::emitRedZones(IRBuilderBase &B, Value *Variable, uint64_t Size) {
  FunctionCallee Poison = B.GetInsertBlock()->getModule()->getOrInsertFunction(
      "__asan_poison_memory_region", B.getVoidTy(), B.getPtrTy(),
      B.getInt64Ty());
  for (uint64_t Offset : {-RedZoneBytes, Size})
    B.CreateCall(Poison, {B.CreatePtrAdd(Variable, B.getInt64(Offset)),
                          B.getInt64(RedZoneBytes)});
}
