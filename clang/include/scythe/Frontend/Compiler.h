//===- Compiler.h - Clang's -cc1, extended for SYCL -------------*- C++ -*-===//

#ifndef SCYTHE_FRONTEND_COMPILER_H
#define SCYTHE_FRONTEND_COMPILER_H

#include "llvm/ADT/ArrayRef.h"

namespace scythe {

/// Runs Clang's front end, as a host or device pass if the arguments say so,
/// and prints its diagnostics. \p Args follow "-cc1"; lib/PassOptions.h has
/// those that Clang lacks.
bool runFrontend(llvm::ArrayRef<const char *> Args, const char *ProgramPath);

} // namespace scythe

#endif
