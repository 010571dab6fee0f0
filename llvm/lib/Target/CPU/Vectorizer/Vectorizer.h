//===- Vectorizer.h - Run work-items in the lanes of vectors ----*- C++ -*-===//
//
// Turns a function for one work-item into a function for several, whatever
// branches and loops it has. The lanes run each instruction together, which is
// one of the orders that independent work-items may take.
//
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_TARGET_CPU_VECTORIZER_VECTORIZER_H
#define SCYTHE_TARGET_CPU_VECTORIZER_VECTORIZER_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace llvm {
class Function;
} // namespace llvm

namespace scythe {
class Backend;
} // namespace scythe

namespace scythe::cpu {

struct VectorUnit {
  unsigned RegisterBits;
  /// Any access may be masked at no cost, and there are gathers and scatters.
  bool HasMaskRegisters;
  unsigned Lanes;
  /// Whether there are likely to be enough work-items for twice the lanes.
  bool MayDoubleLanes = false;
};

/// Optimises \p Functions, and brings them into the form that vectorize()
/// takes.
void prepareToVectorize(llvm::ArrayRef<llvm::Function *> Functions,
                        const Backend &Target);

/// Of a parameter that goes up by one from lane to lane. Others are uniform.
inline constexpr llvm::StringLiteral CountingAttribute = "scythe-counting";

/// Null if that is impossible or would not pay. The result takes the first
/// lane's arguments, then a mask of the lanes to run, which has the first. It
/// returns the greatest of the lanes' i32 results.
///
/// It shares the DISubprogram of \p F, so only one of them may remain.
llvm::Function *vectorize(llvm::Function &F, const VectorUnit &Unit);

} // namespace scythe::cpu

#endif
