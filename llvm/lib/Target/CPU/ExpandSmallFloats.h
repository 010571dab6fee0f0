//===- ExpandSmallFloats.h - Convert bfloat and half in line ----*- C++ -*-===//

#ifndef SCYTHE_TARGET_CPU_EXPANDSMALLFLOATS_H
#define SCYTHE_TARGET_CPU_EXPANDSMALLFLOATS_H

namespace llvm {
class Module;
} // namespace llvm

namespace scythe::cpu {

/// Replaces the conversions that x86 would leave to the run-time library. That
/// may lack them or follow another calling convention, and a call keeps a loop
/// from being vectorised.
void expandSmallFloats(llvm::Module &M);

} // namespace scythe::cpu

#endif
