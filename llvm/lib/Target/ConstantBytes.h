//===- ConstantBytes.h - Constants as they lie in memory --------*- C++ -*-===//

#ifndef SCYTHE_TARGET_CONSTANTBYTES_H
#define SCYTHE_TARGET_CONSTANTBYTES_H

#include "llvm/IR/Module.h"

namespace scythe {

/// Of a number, or a vector of numbers, with its padding.
llvm::SmallVector<uint8_t> bytesOf(const llvm::Constant &C,
                                   const llvm::DataLayout &Layout);

/// Turns each vector in an initializer that holds bits, or has padding, into
/// one of bytes. NVPTX would write it wrongly, and move what follows it.
void spellOutOddVectors(llvm::Module &M);

} // namespace scythe

#endif
