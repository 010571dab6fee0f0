//===- RedirectMinGWMath.h - Avoid MinGW's inexact maths --------*- C++ -*-===//

#ifndef SCYTHE_TARGET_CPU_REDIRECTMINGWMATH_H
#define SCYTHE_TARGET_CPU_REDIRECTMINGWMATH_H

namespace llvm {
class Module;
class TargetMachine;
} // namespace llvm

namespace scythe::cpu {

/// Sends to libsycl what would become a call of a function of MinGWMath.h.
void redirectMinGWMath(llvm::Module &M, const llvm::TargetMachine &Machine);

} // namespace scythe::cpu

#endif
