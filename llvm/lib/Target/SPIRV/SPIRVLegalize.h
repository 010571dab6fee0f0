//===- SPIRVLegalize.h - IR that LLVM's SPIR-V target can take --*- C++ -*-===//
//
// That code generator aborts on some ordinary IR, and gets some wrong without a
// word. These run after the optimiser, which makes such IR by itself.
//
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_TARGET_SPIRV_SPIRVLEGALIZE_H
#define SCYTHE_TARGET_SPIRV_SPIRVLEGALIZE_H

#include "scythe/IR/Kernel.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Support/Error.h"

namespace scythe {
class Backend;
} // namespace scythe

namespace scythe::spirv {

inline constexpr unsigned WidestInteger = 64;

/// Whether SPIR-V can both store and compute with integers of this type.
inline bool isNativeInteger(const llvm::Type *Ty) {
  return Ty->isIntegerTy() && llvm::is_contained({8U, 16U, 32U, WidestInteger},
                                                 Ty->getIntegerBitWidth());
}

inline bool isWideInteger(const llvm::Type *Ty) {
  return Ty->isIntegerTy() && Ty->getIntegerBitWidth() > WidestInteger;
}

/// Returns what replaces the instruction, or null if it can stay. The builder
/// inserts before it. A rewrite erases nothing itself.
using Rewrite = llvm::function_ref<llvm::Value *(llvm::IRBuilderBase &,
                                                 llvm::Instruction &)>;

/// Applies \p Rule to the instructions of \p F, and to those that it emits.
void rewriteInstructions(llvm::Function &F, Rewrite Rule);

/// Runs the steps below, in their order here.
llvm::Error legalize(llvm::Module &M, const Backend &Target);

/// Leaves constants with nothing undefined, and only types that SPIR-V has.
llvm::Error legalizeInitializers(llvm::Module &M);

/// Spares small arrays hidePrivateFills(). It runs LLVM's optimisers, so it
/// must precede every step that removes what those can make.
void unrollFilledArrays(llvm::Function &F, const Backend &Target);

/// Ends the work-item at a trap, which the code generator would drop.
void returnAtTraps(llvm::Function &F);

/// Drops what only informs an optimiser, except for assumed conditions.
void dropHints(llvm::Function &F);

/// Narrows a sum with a work-item's id term by term, so that drivers vectorise
/// the accesses that it indexes.
void narrowIndices(llvm::Function &F);

/// Leaves only allocas of a fixed size, in the entry block, and of types that
/// SPIR-V has.
llvm::Error legalizeAllocas(llvm::Function &F);

/// Turns LLVM's atomic instructions into built-ins. The code generator would
/// make plain accesses of loads and stores, and lacks many updates.
llvm::Error lowerAtomicInstructions(llvm::Function &F);

/// Leaves no struct or array value in a phi, select, freeze, load or store.
void splitAggregates(llvm::Function &F);

/// Rewrites the vector operations that LLVM's scalarizer would leave.
void prepareForScalarizer(llvm::Function &F);

/// Leaves byte offsets where an address was computed from a struct, or from a
/// type that SPIR-V lacks.
void legalizeAddresses(llvm::Function &F);

/// Leaves no bfloat, and no maths function on half.
void promoteSmallFloats(llvm::Function &F);

/// Expands the intrinsics and instructions that SPIR-V lacks for their type.
void expandOperations(llvm::Function &F);

/// Rounds the width of each integer up to 1, 8, 16, 32 or a multiple of 64. The
/// code generator would widen them without masking.
llvm::Error widenOddIntegers(llvm::Function &F);

/// Leaves no integer of more than 64 bits.
llvm::Error splitWideIntegers(llvm::Function &F);

/// These keep from Intel's CPU driver what it gets wrong: the negative of the
/// least integer, a fill of a part of a private array, and some strides.
void hideNegations(llvm::Function &F, bool IsOptimized);
void hidePrivateFills(llvm::Function &F);
void hideMisreadStrides(llvm::Module &M);
/// For unoptimised code, in which the pattern can take any form.
void hideAllStrides(llvm::Module &M);

/// Leaves no zero extension of a truncated value, except to 64 bits. The code
/// generator would mask the wider source without converting it.
void separateCasts(llvm::Function &F);

/// The parts of expandOperations(). Each is a Rewrite.
llvm::Value *expandIntegerIntrinsic(llvm::IRBuilderBase &B,
                                    llvm::Instruction &I);
llvm::Value *expandFloatOperation(llvm::IRBuilderBase &B, llvm::Instruction &I);

} // namespace scythe::spirv

#endif
