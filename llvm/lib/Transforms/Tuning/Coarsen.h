//===- Coarsen.h - Several work-items for each thread -----------*- C++ -*-===//

#ifndef SCYTHE_TRANSFORMS_TUNING_COARSEN_H
#define SCYTHE_TRANSFORMS_TUNING_COARSEN_H

namespace llvm {
class Function;
} // namespace llvm

namespace scythe {

/// Makes each thread of a range kernel, which must have a Lockstep, run
/// \p Items work-items along format::coarsenedAxis(). Each keeps its own order
/// of accesses, while the loads of all are in flight at once.
void coarsen(llvm::Function &Kernel, unsigned Items);

} // namespace scythe

#endif
