//===- Optimize.h - Spend the optimiser's time where it pays ----*- C++ -*-===//

#ifndef SCYTHE_TARGET_CPU_OPTIMIZE_H
#define SCYTHE_TARGET_CPU_OPTIMIZE_H

#include "llvm/ADT/StringRef.h"

namespace llvm {
class Module;
} // namespace llvm

namespace scythe {
class Backend;
} // namespace scythe

namespace scythe::cpu {

/// Of a function that gains little from more than a clean-up: it is made of
/// code that was optimised and vectorised already, or it seldom runs.
inline constexpr llvm::StringLiteral CleanUpAttribute = "scythe-clean-up";

/// Runs LLVM's standard pipeline, but at -O1 and -O2 a far shorter one on the
/// functions with that attribute.
void optimize(llvm::Module &M, const Backend &Target);

} // namespace scythe::cpu

#endif
