//===- Tools.h - What the executable can be ---------------------*- C++ -*-===//

#ifndef SCYTHE_DRIVER_TOOLS_H
#define SCYTHE_DRIVER_TOOLS_H

#include "scythe/Driver/Job.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace scythe {

/// clang++ itself. \p Argv starts with the name that it was run under, which
/// tells the driver's mode. \p Main runs the jobs that need no other
/// executable. Returns the exit status.
llvm::Expected<int> runDriver(llvm::ArrayRef<const char *> Argv,
                              llvm::StringRef Executable, MainFunction Main);

/// Whether \p Name is one of the jobs that -### shows, such as --sycl-pack.
bool isOwnJob(llvm::StringRef Name);
llvm::Error runOwnJob(llvm::StringRef Name, llvm::ArrayRef<const char *> Argv);

/// sycl-post-link and sycl-inspect. \p Argv leaves out the program's name.
llvm::Error runPostLink(llvm::ArrayRef<const char *> Argv);
llvm::Error runInspect(llvm::ArrayRef<const char *> Argv);

} // namespace scythe

#endif
