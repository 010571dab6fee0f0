//===- Printf.h - Formats that every vendor's printf takes ------*- C++ -*-===//
//
// In each function, Args holds the format and then the values.
//
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_TARGET_PRINTF_H
#define SCYTHE_TARGET_PRINTF_H

#include "llvm/IR/IRBuilder.h"

#include <optional>

namespace scythe {

void promoteFloats(llvm::IRBuilderBase &B,
                   llvm::MutableArrayRef<llvm::Value *> Args);

/// If the format is a constant, returns one that prints the same, and changes
/// the values to suit. Its only length modifier is \p For64Bits, and string
/// literals and constant widths have become part of it.
std::optional<std::string>
simplifyFormat(llvm::IRBuilderBase &B,
               llvm::SmallVectorImpl<llvm::Value *> &Args,
               llvm::StringRef For64Bits);

/// Both of those, for CUDA and HIP, which also take a format that varies.
void adaptToGPU(llvm::IRBuilderBase &B,
                llvm::SmallVectorImpl<llvm::Value *> &Args);

} // namespace scythe

#endif
