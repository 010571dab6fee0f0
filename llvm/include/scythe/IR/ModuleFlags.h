//===- ModuleFlags.h - What llvm::Module cannot do to its flags -*- C++ -*-===//

#ifndef SCYTHE_IR_MODULEFLAGS_H
#define SCYTHE_IR_MODULEFLAGS_H

#include "llvm/ADT/StringRef.h"

namespace llvm {
class Module;
} // namespace llvm

namespace scythe {

/// The other flags keep their order.
void removeModuleFlag(llvm::Module &M, llvm::StringRef Key);

} // namespace scythe

#endif
