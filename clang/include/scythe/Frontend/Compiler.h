//===- Compiler.h - Clang's -cc1, extended for SYCL -------------*- C++ -*-===//

#ifndef SCYTHE_FRONTEND_COMPILER_H
#define SCYTHE_FRONTEND_COMPILER_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace scythe {

/// Runs one host or device pass and prints its diagnostics. \p Args follow
/// "-cc1". Writes a KernelReport to \p ReportPath, unless that is empty.
bool runFrontend(llvm::ArrayRef<const char *> Args, llvm::StringRef ReportPath,
                 const char *ProgramPath);

} // namespace scythe

#endif
