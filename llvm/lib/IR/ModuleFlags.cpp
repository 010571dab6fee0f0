//===- ModuleFlags.cpp - What llvm::Module cannot do to its flags ---------===//

#include "scythe/IR/ModuleFlags.h"

#include "llvm/IR/Module.h"

using namespace llvm;

void scythe::removeModuleFlag(Module &M, StringRef Key) {
  SmallVector<Module::ModuleFlagEntry> Flags;
  M.getModuleFlagsMetadata(Flags);
  M.getOrInsertModuleFlagsMetadata()->clearOperands();
  for (const Module::ModuleFlagEntry &Flag : Flags)
    if (Flag.Key->getString() != Key)
      M.addModuleFlag(Flag.Behavior, Flag.Key->getString(), Flag.Val);
}
