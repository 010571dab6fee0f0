//===- SourceError.h - Messages about the user's lines ----------*- C++ -*-===//

#ifndef SCYTHE_SUPPORT_SOURCEERROR_H
#define SCYTHE_SUPPORT_SOURCEERROR_H

#include "llvm/Support/Error.h"
#include "llvm/Support/JSON.h"

#include <string>
#include <vector>

namespace scythe {

struct SourceLine {
  std::string File;
  /// 0 if it is not known. The same holds for Column.
  unsigned Line = 0;
  unsigned Column = 0;

  /// The inverse of str(), for text with no column.
  static SourceLine parse(llvm::StringRef Text);
  /// "file:line".
  std::string str() const;
  explicit operator bool() const { return Line != 0; }
};

struct Message {
  SourceLine Where;
  std::string Text;
};

/// A message, then its notes.
using Diagnostic = std::vector<Message>;

llvm::json::Value toJSON(const Message &M);
bool fromJSON(const llvm::json::Value &Value, Message &M,
              llvm::json::Path Path);

/// As Clang does, so that editors find the lines. \p Program stands in for a
/// place that is not known.
void printDiagnostic(llvm::raw_ostream &OS, const Diagnostic &D, bool IsError,
                     llvm::StringRef Program);

class SourceError : public llvm::ErrorInfo<SourceError> {
public:
  static char ID;

  explicit SourceError(Diagnostic D) : Content(std::move(D)) {}
  SourceError(SourceLine Where, const llvm::Twine &Text)
      : Content{{std::move(Where), Text.str()}} {}

  const Diagnostic &diagnostic() const { return Content; }
  void log(llvm::raw_ostream &OS) const override;
  std::error_code convertToErrorCode() const override {
    return llvm::inconvertibleErrorCode();
  }

private:
  Diagnostic Content;
};

/// Names \p File in each of \p Problems that names no line.
llvm::Error inFile(llvm::StringRef File, llvm::Error Problems);

void printErrors(llvm::Error Problems, llvm::StringRef Program);

} // namespace scythe

#endif
