//===- PrecompiledPrelude.h - Headers, as the cache has them ----*- C++ -*-===//

#ifndef SCYTHE_PRELUDE_PRECOMPILEDPRELUDE_H
#define SCYTHE_PRELUDE_PRECOMPILEDPRELUDE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/MemoryBuffer.h"

#include <optional>
#include <string>
#include <vector>

namespace clang {
class CompilerInstance;
class Preprocessor;
} // namespace clang

namespace scythe {

/// What precompiling a prelude gives.
struct PreludeParts {
  /// Clang's precompiled header. Empty if the headers cannot be precompiled.
  llvm::StringRef AST;
  /// Every name that the headers hold outside skipped lines.
  std::vector<llvm::StringRef> Names;
  /// Those that they define or undefine as macros.
  std::vector<llvm::StringRef> Macros;
  /// The path and the contents of each.
  std::vector<std::pair<llvm::StringRef, llvm::StringRef>> Files;
  /// Files of which only the existence counts.
  std::vector<llvm::StringRef> Present;
  /// Paths at which a file would have been read instead.
  std::vector<llvm::StringRef> Absent;

  /// As PrecompiledPrelude::open() takes it.
  std::string serialize() const;
};

class PrecompiledPrelude {
public:
  /// Empty if the same lines would no longer include the same text.
  static std::optional<PrecompiledPrelude>
  open(std::unique_ptr<llvm::MemoryBuffer> Entry);

  bool isUsable() const { return !AST.empty(); }
  /// These two may say yes of a name by chance, which only costs time.
  bool hasMet(llvm::StringRef Name) const;
  bool changesMacro(llvm::StringRef Name) const;
  bool holds(llvm::StringRef Path) const { return Files.contains(Path); }
  bool mentions(llvm::StringRef Word) const;

  /// Makes \p Compiler start from it. It must outlive the parse.
  void loadInto(clang::CompilerInstance &Compiler) const;
  /// Call it once \p PP has loaded it. Clang would apply -D and -U again, and
  /// undo what the headers did to those macros.
  static void keepMacros(clang::Preprocessor &PP);

private:
  std::unique_ptr<llvm::MemoryBuffer> Entry;
  /// Sorted hashes.
  llvm::ArrayRef<uint64_t> Names, Macros;
  llvm::StringRef AST;
  llvm::StringMap<std::unique_ptr<llvm::MemoryBuffer>> Files;
  /// Those and the present ones.
  std::vector<llvm::StringRef> Dependencies;
};

} // namespace scythe

#endif
