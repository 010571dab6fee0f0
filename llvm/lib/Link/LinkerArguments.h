//===- LinkerArguments.h - The syntax of a linker's command -----*- C++ -*-===//

#ifndef SCYTHE_LINK_LINKERARGUMENTS_H
#define SCYTHE_LINK_LINKERARGUMENTS_H

#include "scythe/Link/HostLink.h"
#include "llvm/Support/Allocator.h"

namespace scythe {

/// The arguments as the linker sees them, with those of its response files and
/// its environment. A pipe is left unread, or the linker would get nothing.
llvm::Expected<llvm::SmallVector<const char *>>
expandArguments(const HostLink &Link, llvm::BumpPtrAllocator &Storage);

/// Goes through the arguments of ld, or of a linker like it.
class GNUArguments {
public:
  explicit GNUArguments(llvm::ArrayRef<const char *> Words) : Rest(Words) {}

  explicit operator bool() const { return !Rest.empty(); }

  /// Takes the next argument if it is one of \p Flags, with one dash or two.
  bool takeFlag(llvm::ArrayRef<llvm::StringRef> Flags);
  /// The same for "-Xvalue", "-X value", "--long=value" and "--long value".
  std::optional<llvm::StringRef> takeValue(llvm::StringRef Short,
                                           llvm::StringRef Long);
  /// Takes any argument, and drops a value that could pass for another.
  llvm::StringRef take();

private:
  llvm::ArrayRef<const char *> Rest;
};

/// The value in "/name:value" or "-name:value".
std::optional<llvm::StringRef> microsoftOption(llvm::StringRef Word,
                                               llvm::StringRef Name);

} // namespace scythe

#endif
