//===- TemporaryFiles.h - Names and folders in TMPDIR -----------*- C++ -*-===//

#ifndef SCYTHE_SUPPORT_TEMPORARYFILES_H
#define SCYTHE_SUPPORT_TEMPORARYFILES_H

#include "llvm/Support/Error.h"

#include <memory>
#include <string>

namespace scythe {

/// Hexadecimal ones. LLVM's functions for unique paths would also replace each
/// '%' in the directories.
std::string randomDigits(size_t Count);

/// A new name in TMPDIR. It makes no file.
std::string temporaryPath(llvm::StringRef Stem, llvm::StringRef Suffix = "");

/// It is its user's alone. It goes with all that it holds, when this object
/// does or the janitor cleans up.
class TemporaryDirectory {
public:
  static llvm::Expected<std::unique_ptr<TemporaryDirectory>> create();
  TemporaryDirectory(const TemporaryDirectory &) = delete;
  TemporaryDirectory &operator=(const TemporaryDirectory &) = delete;
  ~TemporaryDirectory();

  const std::string Path;

private:
  explicit TemporaryDirectory(llvm::StringRef Path) : Path(Path) {}
};

} // namespace scythe

#endif
