//===- Files.h - Files and messages -----------------------------*- C++ -*-===//

#ifndef SCYTHE_SUPPORT_FILES_H
#define SCYTHE_SUPPORT_FILES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace scythe {

/// Errors name the file.
llvm::Expected<std::string> readFile(llvm::StringRef Path);
/// All or nothing. "-" is standard output.
llvm::Error writeFile(llvm::StringRef Path, llvm::StringRef Contents);

/// \p Text without slashes, and without the colons of a target ID.
std::string asFileName(llvm::StringRef Text);

llvm::Error cannotCreateTemporary(std::error_code Cause);

/// Files that go when this object does, or when a signal ends the process.
class TemporaryFiles {
public:
  TemporaryFiles() = default;
  TemporaryFiles(const TemporaryFiles &) = delete;
  TemporaryFiles &operator=(const TemporaryFiles &) = delete;
  ~TemporaryFiles();

  /// Creates an empty file and returns its path.
  llvm::Expected<std::string> create(llvm::StringRef Prefix,
                                     llvm::StringRef Suffix);
  llvm::Expected<std::string> createWith(llvm::StringRef Prefix,
                                         llvm::StringRef Contents);

private:
  std::vector<std::string> Paths;
};

/// One line, as Clang prints a job.
std::string formatCommand(llvm::ArrayRef<std::string> Argv);

/// Moves the arguments to a response file, if the system cannot pass so many.
llvm::Error shortenCommand(std::vector<std::string> &Argv,
                           TemporaryFiles &Temporaries);

/// Writes to standard error in one piece, from any thread.
void printMessage(llvm::StringRef Text);

} // namespace scythe

#endif
