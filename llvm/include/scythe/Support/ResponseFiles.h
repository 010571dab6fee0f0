//===- ResponseFiles.h - Arguments in files ---------------------*- C++ -*-===//

#ifndef SCYTHE_SUPPORT_RESPONSEFILES_H
#define SCYTHE_SUPPORT_RESPONSEFILES_H

#include "scythe/Support/TemporaryFiles.h"
#include "llvm/Support/CommandLine.h"

namespace scythe {

/// For response files, and for linker scripts. Build scripts rely on these, so
/// a limit may rise but never fall.
inline constexpr size_t MaxNesting = 100;
/// Each time that a file is named counts.
inline constexpr size_t MaxReadings = 20000;
inline constexpr size_t MaxResponseBytes = 128 << 20;

struct ResponseSyntax {
  llvm::cl::TokenizerCallback Tokenize = llvm::cl::TokenizeGNUCommandLine;
  /// With a null argument.
  bool MarksLineEnds = false;
  /// Otherwise only regular files are read.
  bool ReadsPipes = true;
};

/// Replaces each "@FILE" that exists with its words. Unlike LLVM's, it sets
/// limits: a few files that each name the next twice would fill any memory.
llvm::Error expandResponseFiles(llvm::SmallVectorImpl<const char *> &Argv,
                                const ResponseSyntax &Syntax,
                                llvm::BumpPtrAllocator &Storage);

/// If the system cannot pass so many arguments, moves them to a response file,
/// which lasts as long as the result.
llvm::Expected<std::unique_ptr<TemporaryDirectory>>
shortenCommand(std::vector<std::string> &Argv);

} // namespace scythe

#endif
