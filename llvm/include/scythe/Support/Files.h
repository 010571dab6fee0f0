//===- Files.h - Read, write and remove whole files -------------*- C++ -*-===//

#ifndef SCYTHE_SUPPORT_FILES_H
#define SCYTHE_SUPPORT_FILES_H

#include "scythe/Support/OpenFile.h"
#include "llvm/Support/Error.h"

#include <optional>
#include <string>

namespace scythe {

/// Errors name the file.
llvm::Expected<std::string> readFile(llvm::StringRef Path);
/// The same, for no more than the first \p MaxBytes of what may have no end.
llvm::Expected<std::string> readStart(llvm::StringRef Path, size_t MaxBytes);

/// Which of this process's descriptors \p Path names, as /dev/stdout or a link
/// to that does.
std::optional<int> findDescriptor(llvm::StringRef Path);

/// All or nothing, unless it is a stream. "-" is standard output.
llvm::Error writeFile(llvm::StringRef Path, llvm::StringRef Contents);
std::error_code writeAll(const OpenFile &File, llvm::StringRef Bytes);

/// Never a stream, such as /dev/null or a pipe.
void removeOutput(llvm::StringRef Path);
/// Clang and lld write an output under another name first, which stays if they
/// are killed, and sometimes on a full disk. An older file of such a name is
/// the user's.
void removeDrafts(llvm::StringRef OutputPath);

/// \p Text without slashes, and without the colons of a target ID.
std::string asFileName(llvm::StringRef Text);

} // namespace scythe

#endif
