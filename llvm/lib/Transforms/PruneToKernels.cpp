//===- PruneToKernels.cpp - Drop what no kernel reaches -------------------===//
//
// Internal linkage with no comdat also keeps a CPU kernel from calling the
// host's copy of an inline function.
//
//===----------------------------------------------------------------------===//

#include "scythe/IR/Kernel.h"
#include "scythe/IR/Reachability.h"
#include "scythe/Transforms/Passes.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace scythe;

void scythe::pruneToKernels(Module &M) {
  DenseSet<GlobalValue *> Live;
  for (Function *Kernel : kernelsOf(M))
    Live.insert_range(reachableFrom(*Kernel).keys());

  SmallVector<GlobalValue *> Dead;
  for (GlobalValue &Global : M.global_values()) {
    auto *F = dyn_cast<Function>(&Global);
    if (auto *Object = dyn_cast<GlobalObject>(&Global))
      Object->setComdat(nullptr);
    if (F && F->hasPersonalityFn())
      F->setPersonalityFn(nullptr);

    if (!Live.contains(&Global))
      Dead.push_back(&Global);
    else if (F && isKernel(*F))
      Global.setLinkage(GlobalValue::ExternalLinkage);
    else if (!Global.isDeclaration() && !Global.hasWeakAnyLinkage())
      Global.setLinkage(GlobalValue::InternalLinkage);
  }
  M.getComdatSymbolTable().clear();

  for (GlobalValue *Global : Dead) {
    Global->replaceAllUsesWith(PoisonValue::get(Global->getType()));
    Global->eraseFromParent();
  }
  // File-scope assembly is the host's.
  M.setModuleInlineAsm("");
}
