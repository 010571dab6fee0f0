//===- MathFunctions.h - The maths that kernels may call --------*- C++ -*-===//

#ifndef SCYTHE_IR_MATHFUNCTIONS_H
#define SCYTHE_IR_MATHFUNCTIONS_H

#include "llvm/ADT/StringRef.h"
#include "llvm/IR/Intrinsics.h"

namespace scythe {

struct MathFunction {
  enum KindType : uint8_t {
    /// Every target has instructions for the intrinsic.
    Instruction,
    /// Comes from the target's maths library.
    Library,
    /// The same, with a last parameter through which it returns an int.
    LibraryWithIntOutput,
    /// The same, with one through which it returns a floating-point value.
    LibraryWithFloatOutput,
    /// The intrinsic, then a conversion to an integer.
    RoundToInteger,
    SinCos,
    /// A primitive that trades precision for speed.
    Approximation,
  };

  /// That of the double version, less any prefix: "sin".
  llvm::StringRef Name;
  KindType Kind;
  /// LLVM's equivalent, if it has one.
  llvm::Intrinsic::ID Intrinsic = llvm::Intrinsic::not_intrinsic;
};

/// Recognises the C library's functions for float and double, LLVM's intrinsics
/// for them and for vectors of them, and the maths primitives.
const MathFunction *asMathFunction(const llvm::Function &F);

} // namespace scythe

#endif
