//===- Tools.h - What the executable can be ---------------------*- C++ -*-===//

#ifndef SCYTHE_DRIVER_TOOLS_H
#define SCYTHE_DRIVER_TOOLS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace scythe {

/// clang++ itself. \p Argv starts with the name that it was run under, which
/// tells the driver's mode. Returns the exit status.
llvm::Expected<int> runDriver(llvm::ArrayRef<const char *> Argv,
                              llvm::StringRef Executable);

/// --sycl-pack: checks that a file's passes agree, and joins their outputs.
llvm::Error runPackJob(llvm::ArrayRef<const char *> Args);

/// --sycl-device-link: the link stage.
llvm::Error runLinkJob(llvm::ArrayRef<const char *> Args);

} // namespace scythe

#endif
