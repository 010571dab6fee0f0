//===- Versions.h - A kernel for each level of processor --------*- C++ -*-===//
//
// A kernel's entry runs on any processor that the program was compiled for. It
// hands a launch over to the best of its versions that the header allows.
//
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_TARGET_CPU_VERSIONS_H
#define SCYTHE_TARGET_CPU_VERSIONS_H

#include "WorkItemFunction.h"

namespace scythe {
class Backend;
} // namespace scythe

namespace scythe::cpu {

/// The size of the groups in which a partitioned kernel is vectorised.
inline constexpr unsigned PartitionLanes = 16;

/// Whether the loop over a slice has an inner loop or a maths function, at
/// which LLVM's own vectoriser would give up.
bool hasComplexSlices(llvm::Function &F, const KernelProperties &Kernel);

/// \p Entry comes from createEntry(). False if no version would pay.
bool addVersions(llvm::Function &Entry, llvm::Function &Item,
                 const KernelProperties &Kernel, const SplitKernel &Split,
                 const Backend &Target);

} // namespace scythe::cpu

#endif
