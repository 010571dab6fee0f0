//===- VectorMath.h - glibc's vector maths ----------------------*- C++ -*-===//

#ifndef SCYTHE_TARGET_CPU_VECTORIZER_VECTORMATH_H
#define SCYTHE_TARGET_CPU_VECTORIZER_VECTORMATH_H

#include "llvm/ADT/ArrayRef.h"

namespace llvm {
class CallInst;
class IRBuilderBase;
class Value;
} // namespace llvm

namespace scythe::cpu {

/// Whether \p Call has a vector form that is as exact as SYCL asks.
bool hasVectorMath(const llvm::CallInst &Call);

/// \p Args are vectors of 256 bits or more.
llvm::Value *callVectorMath(llvm::IRBuilderBase &B, const llvm::CallInst &Call,
                            llvm::ArrayRef<llvm::Value *> Args,
                            unsigned RegisterBits);

} // namespace scythe::cpu

#endif
