//===- ApplyAttributes.h - Attributes, from the AST into the IR -*- C++ -*-===//

#ifndef SCYTHE_APPLYATTRIBUTES_H
#define SCYTHE_APPLYATTRIBUTES_H

#include "Pass.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace scythe {

/// The declaration that a function came from. May return null.
using DeclFinder =
    llvm::function_ref<const clang::FunctionDecl *(const llvm::Function &)>;

/// Sets ExternalAttribute on SYCL_EXTERNAL functions and free function kernels.
void markExternalFunctions(llvm::Module &M, DeclFinder FindDecl);

/// Gives kernels their properties, and every function its SYCL attributes.
void applyAttributes(const Pass &P, llvm::Module &M, DeclFinder FindDecl);

} // namespace scythe

#endif
