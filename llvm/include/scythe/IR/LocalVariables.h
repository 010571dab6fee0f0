//===- LocalVariables.h - Variables that a work-group shares --------------===//

#ifndef SCYTHE_IR_LOCALVARIABLES_H
#define SCYTHE_IR_LOCALVARIABLES_H

#include "llvm/ADT/StringRef.h"

namespace llvm {
class Instruction;
class Value;
} // namespace llvm

namespace scythe {

/// Marks a work_group_static that has static storage.
inline constexpr llvm::StringLiteral WorkGroupStaticAttribute =
    "scythe-work-group-static";

/// Points the uses of a private address at \p Shared, a generic one, and erases
/// it. Fails for a use that needs the private address space.
bool redirectUses(llvm::Instruction &Private, llvm::Value *Shared);

} // namespace scythe

#endif
