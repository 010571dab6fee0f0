//===- Services.h - What kernels ask of the runtime -------------*- C++ -*-===//
//
// Objects store calls to these functions: never change what one means.
//
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_IR_SERVICES_H
#define SCYTHE_IR_SERVICES_H

#include "llvm/IR/IRBuilder.h"

namespace scythe {

/// void(ptr expression, ptr file, i32 line, ptr function), which does not
/// return. A trap has a null expression.
inline constexpr llvm::StringLiteral FailService = "__scythe_fail";
/// i32(ptr format, ...). Unlike C's, it takes a float as a float.
inline constexpr llvm::StringLiteral PrintfService = "__scythe_printf";
/// void(i64 key), which marks the use of a specialization constant.
inline constexpr llvm::StringLiteral ConstantService = "__scythe_uses_constant";
/// Starts the name of a ptr() that gives the address of one device_global. Only
/// the link stage makes these.
inline constexpr llvm::StringLiteral AddressService = "__scythe_address_of.";

/// Whether it is one of the above. Calls to those are lowered inside kernels.
bool isService(const llvm::Function &F);

llvm::SmallVector<llvm::CallInst *> callsTo(llvm::Module &M,
                                            llvm::StringRef Name);

/// A pointer of type \p Pointer to a new constant.
llvm::Constant *createString(llvm::Module &M, llvm::StringRef Text,
                             llvm::Type *Pointer);

/// Replaces \p Call, and all that follows it, by a call to FailService.
void replaceWithFailure(llvm::CallInst &Call,
                        llvm::ArrayRef<llvm::Value *> Args);

/// The type of a pointer to any memory.
llvm::PointerType *genericPointer(const llvm::Module &M);

} // namespace scythe

#endif
