//===- ParameterPointers.h - Where a kernel's pointers lead -----*- C++ -*-===//

#ifndef SCYTHE_TARGET_AMDGCN_PARAMETERPOINTERS_H
#define SCYTHE_TARGET_AMDGCN_PARAMETERPOINTERS_H

namespace llvm {
class Function;
} // namespace llvm

namespace scythe {

/// Tells the code generator what memory the pointers in the parameters of
/// \p Entry, a lowered and optimised kernel, lead to.
void describeParameterPointers(llvm::Function &Entry);

} // namespace scythe

#endif
