//===- PlainConstants.h - Constants in the simplest types -------*- C++ -*-===//

#ifndef SCYTHE_TARGET_PLAINCONSTANTS_H
#define SCYTHE_TARGET_PLAINCONSTANTS_H

#include "llvm/IR/Constant.h"
#include "llvm/IR/DataLayout.h"

namespace scythe {

/// Whether it is made of pointers, and of the usual scalars of up to 8 bytes.
/// Vectors are not.
bool isPlain(llvm::Type *Ty);

/// The same bytes in a plain type. An empty constant becomes one byte.
llvm::Constant *asPlain(llvm::Constant *C, const llvm::DataLayout &Layout);

} // namespace scythe

#endif
