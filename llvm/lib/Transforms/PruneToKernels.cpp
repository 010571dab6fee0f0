//===- PruneToKernels.cpp - Drop what no kernel reaches -------------------===//
//
// Internal linkage with no comdat also keeps a CPU kernel from calling the
// host's copy of an inline function.
//
//===----------------------------------------------------------------------===//

#include "scythe/IR/DeviceGlobals.h"
#include "scythe/IR/Kernel.h"
#include "scythe/IR/Reachability.h"
#include "scythe/Transforms/Passes.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace scythe;

static void keepReachable(Module &M,
                          function_ref<bool(const GlobalValue &)> IsRoot) {
  DenseSet<GlobalValue *> Live;
  for (GlobalValue &Global : M.global_values())
    if (IsRoot(Global))
      Live.insert_range(reachableFrom(Global).keys());

  SmallVector<GlobalValue *> Dead;
  for (GlobalValue &Global : M.global_values()) {
    if (auto *F = dyn_cast<Function>(&Global); F && F->hasPersonalityFn())
      F->setPersonalityFn(nullptr);
    if (!Live.contains(&Global))
      Dead.push_back(&Global);
  }
  for (GlobalValue *Global : Dead) {
    Global->replaceAllUsesWith(PoisonValue::get(Global->getType()));
    Global->eraseFromParent();
  }
  // File-scope assembly is the host's.
  M.setModuleInlineAsm("");
}

void scythe::pruneToEntryPoints(Module &M) {
  keepReachable(M, [](const GlobalValue &Global) {
    // Clang also emits a virtual table with its key function, and so any host
    // code that the table reaches.
    if (isExported(Global)) {
      const auto *F = dyn_cast_if_present<Function>(Global.getAliaseeObject());
      return F && F->hasFnAttribute(ExternalAttribute);
    }
    return isKernel(Global) || isExportedDeviceGlobal(Global);
  });
}

void scythe::pruneToKernels(Module &M) {
  keepReachable(M, isKernel);
  for (GlobalValue &Global : M.global_values()) {
    if (auto *Object = dyn_cast<GlobalObject>(&Global))
      Object->setComdat(nullptr);
    if (isKernel(Global))
      Global.setLinkage(GlobalValue::ExternalLinkage);
    else if (!Global.isDeclaration() && !Global.hasWeakAnyLinkage())
      Global.setLinkage(GlobalValue::InternalLinkage);
  }
  M.getComdatSymbolTable().clear();
}
