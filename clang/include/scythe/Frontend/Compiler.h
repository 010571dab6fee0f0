//===- Compiler.h - Clang's -cc1, extended for SYCL -------------*- C++ -*-===//

#ifndef SCYTHE_FRONTEND_COMPILER_H
#define SCYTHE_FRONTEND_COMPILER_H

#include "llvm/ADT/ArrayRef.h"

#include <string>
#include <vector>

namespace scythe {

struct PassOptions {
  /// If not empty, a KernelReport is written here.
  std::string ReportPath;
  /// The macros, and the starts of the names of built-ins, by which the source
  /// could tell this pass's arch from the others that it may serve.
  std::vector<std::string> ArchMacros;
  std::vector<std::string> ArchBuiltins;
  /// If not empty, gets the one of those that the source used, or nothing.
  std::string ArchUsePath;
};

/// Runs one host or device pass and prints its diagnostics. \p Args follow
/// "-cc1".
bool runFrontend(llvm::ArrayRef<const char *> Args, const PassOptions &OfPass,
                 const char *ProgramPath);

} // namespace scythe

#endif
