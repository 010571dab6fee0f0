//===- SourceLines.h - Where the user wrote it ------------------*- C++ -*-===//
//
// Device code keeps the lines of the user's own functions as metadata, with or
// without -g, so that any later stage can point at them.
//
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_IR_SOURCELINES_H
#define SCYTHE_IR_SOURCELINES_H

#include "scythe/IR/Reachability.h"
#include "scythe/Support/SourceError.h"

namespace llvm {
class Function;
} // namespace llvm

namespace scythe {

void setSourceLine(llvm::Instruction &I, const SourceLine &Where);
void setSourceLine(llvm::Function &F, const SourceLine &Where);

/// Not known for code from a system header. A kernel's is that of its function
/// object.
SourceLine sourceLineOf(const llvm::Instruction &I);
SourceLine sourceLineOf(const llvm::Function &F);

/// Says that the root of \p Reached has \p Problem, at the user's line that is
/// nearest to \p At. The notes give the calls from the root to \p At.
Diagnostic traceCalls(const Reach &Reached, const llvm::Instruction &At,
                      const llvm::Twine &Problem);
/// The same, for a problem of a whole function.
Diagnostic traceCalls(const Reach &Reached, const llvm::Function &At,
                      const llvm::Twine &Problem);

} // namespace scythe

#endif
