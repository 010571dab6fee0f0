//===- Consumers.h - What Scythe adds to a pass -----------------*- C++ -*-===//
//
// Both see the AST before code generation does.
//
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CONSUMERS_H
#define SCYTHE_CONSUMERS_H

#include "llvm/ADT/StringRef.h"

#include <memory>

namespace clang {
class ASTConsumer;
class CompilerInstance;
} // namespace clang

namespace scythe {

/// Carries SYCL's kernel attributes into the IR.
std::unique_ptr<clang::ASTConsumer> createKernelAttributeConsumer();

/// Names each kernel's descriptor, and writes the report to \p ReportPath.
std::unique_ptr<clang::ASTConsumer>
createKernelIdentityConsumer(clang::CompilerInstance &Compiler,
                             llvm::StringRef ReportPath);

} // namespace scythe

#endif
