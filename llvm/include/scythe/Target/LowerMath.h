//===- LowerMath.h - Map maths to the target's library ----------*- C++ -*-===//

#ifndef SCYTHE_TARGET_LOWERMATH_H
#define SCYTHE_TARGET_LOWERMATH_H

#include "llvm/Support/Error.h"

namespace llvm {
class Module;
} // namespace llvm

namespace scythe {

class Backend;

/// Turns the C library's maths, LLVM's maths intrinsics and the maths
/// primitives into what the target has, and expands conversions that it lacks.
/// The link stage runs it, and a back end may again for what it has added.
llvm::Error lowerMath(llvm::Module &M, const Backend &Target);

} // namespace scythe

#endif
