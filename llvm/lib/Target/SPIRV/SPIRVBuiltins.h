//===- SPIRVBuiltins.h - OpenCL's built-in functions ------------*- C++ -*-===//
//
// The code generator turns calls with these mangled names into instructions.
//
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_TARGET_SPIRV_SPIRVBUILTINS_H
#define SCYTHE_TARGET_SPIRV_SPIRVBUILTINS_H

#include "scythe/IR/Primitives.h"

namespace scythe::spirv {

enum AddressSpace : uint8_t {
  Private = 0,
  Global = 1,
  UniformConstant = 2,
  Local = 3
};

/// Values that the SPIR-V specification gives.
enum Scope : uint8_t { CrossDevice, Device, Workgroup, Subgroup };

/// Integer parameters count as signed, unless \p Unsigned.
llvm::CallInst *emitBuiltin(llvm::IRBuilderBase &B, llvm::StringRef Name,
                            llvm::Type *Result,
                            llvm::ArrayRef<llvm::Value *> Args,
                            bool Unsigned = false);

/// The same for one that touches no memory.
llvm::CallInst *emitPureBuiltin(llvm::IRBuilderBase &B, llvm::StringRef Name,
                                llvm::Type *Result,
                                llvm::ArrayRef<llvm::Value *> Args,
                                bool Unsigned = false);

/// Whether it asks for the work-item's local or global id along an axis.
bool isWorkItemID(const llvm::CallInst &Call);

/// An i64 that no driver can tell is zero.
llvm::Value *emitHiddenZero(llvm::IRBuilderBase &B);

void emitBarrier(llvm::IRBuilderBase &B, Scope Among);

/// Bitwise operations need an extension, which a device may lack.
bool hasCollective(const Collective &What);
llvm::Value *emitCollective(llvm::IRBuilderBase &B, llvm::Value *Bits,
                            const Collective &What);

llvm::Value *emitPrintf(llvm::IRBuilderBase &B, llvm::StringRef Format,
                        llvm::ArrayRef<llvm::Value *> Values);

llvm::Value *emitAtomic(llvm::IRBuilderBase &B, const AtomicOperation &Op);

/// Replaces the integer at \p Op's address by \p Update of it, retrying until
/// no other work-item has come between. Returns the integer that was replaced.
llvm::Value *
emitUpdateLoop(llvm::IRBuilderBase &B, AtomicOperation Op,
               llvm::function_ref<llvm::Value *(llvm::Value *)> Update);

} // namespace scythe::spirv

#endif
