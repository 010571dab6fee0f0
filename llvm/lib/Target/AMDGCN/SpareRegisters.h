//===- SpareRegisters.h - Cheaper 64-bit indices ----------------*- C++ -*-===//

#ifndef SCYTHE_TARGET_AMDGCN_SPAREREGISTERS_H
#define SCYTHE_TARGET_AMDGCN_SPAREREGISTERS_H

namespace llvm {
class Function;
class TargetMachine;
} // namespace llvm

namespace scythe {

/// Rewrites 64-bit loads and products that would take more registers than they
/// need. It must follow the optimiser, which would undo it.
void spareRegisters(llvm::Function &F, const llvm::TargetMachine &Machine);

} // namespace scythe

#endif
