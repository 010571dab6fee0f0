//===- HostFile.h - Objects, alone or in archives ---------------*- C++ -*-===//

#ifndef SCYTHE_OBJECT_HOSTFILE_H
#define SCYTHE_OBJECT_HOSTFILE_H

#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"

#include <memory>
#include <string>
#include <vector>

namespace scythe {

/// A relocatable object, or LTO bitcode.
struct HostObject {
  /// Its path if it has one, else its name in the archive.
  std::string Name;
  /// The one that holds it, then other ways to that one. May be empty.
  std::vector<std::string> Archives;
  llvm::MemoryBufferRef Contents;
  std::shared_ptr<const void> Owner;

  /// "a.o" or "lib.a(a.o)".
  std::string displayName() const;
};

/// The file itself, or its members. Other kinds of file give none.
llvm::Expected<std::vector<HostObject>> readHostObjects(llvm::StringRef Path);

struct HostSymbol {
  std::string Name;
  bool IsDefined;
  bool IsWeak;
};

/// From #pragma comment(lib) and the like.
struct LinkerRequests {
  /// ELF only.
  std::vector<std::string> Libraries;
  /// COFF only: options, in one line.
  std::string Directives;
};

/// Both pass over damage, which the linker will report.
std::vector<HostSymbol> readGlobalSymbols(const HostObject &Object);
LinkerRequests readRequests(const HostObject &Object);

/// The contents of each section called \p Name, or for bitcode of each buffer
/// that is embedded for it.
llvm::Expected<std::vector<std::string>> readSections(const HostObject &Object,
                                                      llvm::StringRef Name);

llvm::Error damagedFile(llvm::StringRef Name, llvm::Error Cause);

} // namespace scythe

#endif
