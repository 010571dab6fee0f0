//===- Warnings.h - Notes, and SYCL's named warnings ------------*- C++ -*-===//

#ifndef SCYTHE_SUPPORT_WARNINGS_H
#define SCYTHE_SUPPORT_WARNINGS_H

#include "scythe/Support/SourceError.h"

namespace scythe {

/// Writes to standard error in one piece, from any thread.
void printMessage(llvm::StringRef Text);

inline constexpr llvm::StringLiteral TargetWarning = "sycl-target";
inline constexpr llvm::StringLiteral SubGroupSizeWarning =
    "incorrect-sub-group-size";
inline constexpr llvm::StringLiteral AspectWarning = "sycl-aspect-mismatch";

/// Clang cannot be given new warning names, so their options are applied here.
struct WarningOptions {
  /// -w, -Werror, -Wno-sycl-target and the like, in their order.
  std::vector<std::string> Flags;

  /// Prints the warning called \p Name, unless it is off. Returns it instead if
  /// it counts as an error.
  llvm::Error report(llvm::StringRef Name, Diagnostic D) const;
  /// Those of Flags that keep a warning from being printed.
  std::vector<std::string> silencers() const;
};

} // namespace scythe

#endif
