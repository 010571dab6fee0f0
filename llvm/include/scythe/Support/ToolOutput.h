//===- ToolOutput.h - Whether a tool wrote all of its output ----*- C++ -*-===//
//
// On a full disk, ptxas and GNU ld may keep the part that fits and report
// success.
//
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SUPPORT_TOOLOUTPUT_H
#define SCYTHE_SUPPORT_TOOLOUTPUT_H

#include "llvm/Support/Error.h"

namespace scythe {

/// Whether it is a 64-bit ELF file that lacks its end.
bool isCutShort(llvm::StringRef Output);

llvm::Error wroteOnlyPart(llvm::StringRef Tool, llvm::StringRef Path);

} // namespace scythe

#endif
