//===- ReplaceLibraryCalls.cpp - Library functions that are instructions --===//

#include "scythe/Transforms/Passes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace scythe;

/// Whether a standard library calls \p F when it cannot go on. The libraries
/// throw through such helpers, which a user's own `throw` does not.
static bool reportsFailure(const Function &F) {
  StringRef Symbol = F.getName();
  if (Symbol == "abort")
    return F.isDeclaration();
  if (Symbol.starts_with("?_X") || Symbol.starts_with("?_Throw_"))
    return Symbol.contains("@std@@") && F.doesNotReturn(); // Microsoft's.
  // The namespaces of libstdc++ and libc++, then the length of the name.
  if (!Symbol.consume_front("_ZSt") && !Symbol.consume_front("_ZNSt3__1"))
    return false;
  StringRef Name = Symbol.drop_while(isDigit);
  return Name == "terminatev" || Name.starts_with("__throw_") ||
         Name.starts_with("__glibcxx_assert_fail") ||
         Name.starts_with("__libcpp_verbose_abort");
}

static void defineAsTrap(Function &F) {
  F.deleteBody();
  F.setComdat(nullptr);
  F.setLinkage(GlobalValue::InternalLinkage);
  F.setDLLStorageClass(GlobalValue::DefaultStorageClass);
  IRBuilder<> B(BasicBlock::Create(F.getContext(), "", &F));
  B.CreateIntrinsic(Intrinsic::trap, {});
  B.CreateUnreachable();
}

/// Clang does this itself, except under -fno-builtin.
static void useMemoryIntrinsic(Function &F) {
  for (User *U : make_early_inc_range(F.users())) {
    auto *Call = dyn_cast<CallInst>(U);
    if (!Call || Call->getCalledFunction() != &F || Call->arg_size() != 3)
      continue;
    IRBuilder<> B(Call);
    Value *To = Call->getArgOperand(0), *From = Call->getArgOperand(1);
    Value *Size = Call->getArgOperand(2);
    if (F.getName() == "memset")
      B.CreateMemSet(To, B.CreateTrunc(From, B.getInt8Ty()), Size, {});
    else if (F.getName() == "memcpy")
      B.CreateMemCpy(To, {}, From, {}, Size);
    else
      B.CreateMemMove(To, {}, From, {}, Size);
    Call->replaceAllUsesWith(To);
    Call->eraseFromParent();
  }
}

void scythe::replaceLibraryCalls(Module &M) {
  for (Function &F : M)
    if (reportsFailure(F))
      defineAsTrap(F);
  for (StringRef Name : {"memcpy", "memmove", "memset"})
    if (Function *F = M.getFunction(Name); F && F->isDeclaration())
      useMemoryIntrinsic(*F);
}
