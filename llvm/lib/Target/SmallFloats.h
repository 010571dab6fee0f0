//===- SmallFloats.h - Conversions of bfloat and half, spelt out *- C++ -*-===//
//
// For targets that have no instruction for them. Each takes a scalar or a
// vector, has no branch, and rounds to nearest with ties to even.
//
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_TARGET_SMALLFLOATS_H
#define SCYTHE_TARGET_SMALLFLOATS_H

#include "llvm/IR/IRBuilder.h"

namespace scythe {

/// Gives a float.
llvm::Value *extendHalf(llvm::IRBuilderBase &B, llvm::Value *V);

/// \p V as a float. A double is rounded to odd, so that rounding again gives
/// what rounding once would.
llvm::Value *roundToOddFloat(llvm::IRBuilderBase &B, llvm::Value *V);

/// Takes a float or a double.
llvm::Value *roundToHalf(llvm::IRBuilderBase &B, llvm::Value *V);

/// Whether \p I does more with values of that type than move their bits.
bool computesWith(const llvm::Instruction &I, llvm::Type::TypeID ID);
/// Gives the result of such an instruction, by way of float.
llvm::Value *computeAsFloat(llvm::IRBuilderBase &B, llvm::Instruction &I);

} // namespace scythe

#endif
