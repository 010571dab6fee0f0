//===- Unrolling.h - Loops of unknown length --------------------*- C++ -*-===//
//
// A thread overlaps only the loads of one unrolled iteration. LLVM unrolls such
// a loop by at most 8 and leaves up to seven iterations to run singly. Here a
// loop is unrolled by up to 16 and its remainder by 4, as nvcc's are.
//
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_TARGET_NVPTX_UNROLLING_H
#define SCYTHE_TARGET_NVPTX_UNROLLING_H

namespace llvm {
class Function;
class TargetMachine;
} // namespace llvm

namespace scythe {

/// Before the optimiser: keeps it from the loops that have no pragma.
void deferUnrolling(llvm::Function &Entry);

/// After it. Returns whether anything changed.
bool unrollDeferredLoops(llvm::Function &Entry,
                         const llvm::TargetMachine &Machine);

} // namespace scythe

#endif
