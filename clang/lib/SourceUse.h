//===- SourceUse.h - Which other passes a file needs ------------*- C++ -*-===//
//
// Code that cannot tell two passes apart is the same in both. System headers
// count too: CMake makes most libraries' headers that.
//
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SOURCEUSE_H
#define SCYTHE_SOURCEUSE_H

#include "Pass.h"

namespace clang {
class Preprocessor;
} // namespace clang

namespace scythe {

/// Whether the text that \p PP has read holds the name outside skipped lines.
bool hasMet(const clang::Preprocessor &PP, llvm::StringRef Name);

// Each returns the name of what the source used, or "".

std::string findUse(const Pass &P, const Telltales &Signs);
/// Also counts the library's ways to ask for the arch.
std::string findArchUse(const Pass &P, const Telltales &OfArch);
/// Also counts all that could give a device some code.
std::string findDeviceUse(const Pass &P);

/// The source then counts as having met this name if it asks Clang for its
/// target, as with __is_target_arch or __has_builtin.
void watchForTargetQueries(const Pass &P);
inline constexpr llvm::StringLiteral TargetQuery = "a query of the target";

/// A part of the library whose text depends on the target.
struct TargetFunction {
  /// How the names start by which users reach it.
  llvm::StringLiteral Name;
  llvm::StringLiteral Header;
  /// What they then instantiate.
  llvm::StringLiteral Template;
};
inline constexpr TargetFunction IfArchitectureIs = {
    "if_architecture_is", "oneapi/experimental/device_architecture.hpp",
    "sycl::detail::target_architecture"};
inline constexpr TargetFunction Ldg = {
    "ldg", "oneapi/experimental/cuda/builtins.hpp",
    "sycl::ext::oneapi::experimental::cuda::ldg"};

/// A pass that only preprocesses goes by what noticeTargetFunction() has seen.
bool calls(const Pass &P, const TargetFunction &F);
void noticeTargetFunction(Pass &P, const clang::Token &Next);

/// Asks the driver for the other pass, if there is a \p Reason.
void requestPass(const Pass &P, const Telltales &Signs, llvm::StringRef Reason);

// These ask as soon as the need shows, so that the passes run side by side.

void watchForTests(const Pass &P, const Telltales &Signs);
void watchForSYCLHeaders(const Pass &P);

} // namespace scythe

#endif
