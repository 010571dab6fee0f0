//===- VendorTools.h - Vendors' programs and bitcode ------------*- C++ -*-===//

#ifndef SCYTHE_TARGET_VENDORTOOLS_H
#define SCYTHE_TARGET_VENDORTOOLS_H

#include "scythe/Target/BuildSettings.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace scythe {

/// The first of Root/Relative that exists, or "".
std::string findUnder(llvm::ArrayRef<std::string> Roots,
                      llvm::ArrayRef<llvm::StringRef> Relatives);

/// Passes on what a tool printed.
void tellUser(llvm::StringRef Text, const ToolSettings &Tools);

/// Runs `Command... INPUT -o OUTPUT` on \p Input and returns the output. If it
/// fails, the error holds what it printed. If not, that goes to \p Report, or
/// to the user if that is null.
llvm::Expected<std::string> runTool(std::vector<std::string> Command,
                                    llvm::StringRef Input,
                                    const ToolSettings &Tools,
                                    std::string *Report = nullptr);

/// The first function declared in \p M whose name starts with \p Prefix.
const llvm::Function *findLibraryCall(const llvm::Module &M,
                                      llvm::StringRef Prefix);

/// Says that \p Needed is in \p Library, which \p Flag locates.
llvm::Error missingLibrary(const llvm::Function &Needed, llvm::StringRef Prefix,
                           llvm::StringRef Library, llvm::StringRef Flag,
                           const ToolSettings &Tools);

/// Links in what \p M needs from a bitcode library, as internal definitions.
llvm::Error linkBitcodeLibrary(llvm::Module &M, llvm::StringRef Path);

} // namespace scythe

#endif
