//===- SourceError.cpp - Messages about the user's lines ------------------===//

#include "scythe/Support/SourceError.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace scythe;

char SourceError::ID;

SourceLine SourceLine::parse(StringRef Text) {
  auto [File, Number] = Text.rsplit(':');
  SourceLine Result = {File.str()};
  to_integer(Number, Result.Line, 10);
  return Result;
}

std::string SourceLine::str() const {
  return *this ? File + ":" + utostr(Line) : "";
}

static std::string withColumn(const SourceLine &Where) {
  return Where.str() + (Where.Column ? ":" + utostr(Where.Column) : "");
}

json::Value scythe::toJSON(const Message &M) {
  return json::Object{{"file", json::fixUTF8(M.Where.File)},
                      {"line", M.Where.Line},
                      {"column", M.Where.Column},
                      {"text", json::fixUTF8(M.Text)}};
}

bool scythe::fromJSON(const json::Value &Value, Message &M, json::Path Path) {
  json::ObjectMapper Fields(Value, Path);
  return Fields && Fields.map("file", M.Where.File) &&
         Fields.map("line", M.Where.Line) &&
         Fields.map("column", M.Where.Column) && Fields.map("text", M.Text);
}

void scythe::printDiagnostic(raw_ostream &OS, const Diagnostic &D, bool IsError,
                             StringRef Program) {
  std::string Place = D[0].Where ? withColumn(D[0].Where) : Program.str();
  (IsError ? WithColor::error(OS, Place) : WithColor::warning(OS, Place))
      << D[0].Text << '\n';
  for (const Message &Note : drop_begin(D))
    WithColor::note(OS, withColumn(Note.Where)) << Note.Text << '\n';
}

void SourceError::log(raw_ostream &OS) const {
  for (const auto &[Index, M] : enumerate(Content))
    OS << (Index ? "\n" : "") << withColumn(M.Where) << (M.Where ? ": " : "")
       << (Index ? "note: " : "") << M.Text;
}

Error scythe::inFile(StringRef File, Error Problems) {
  return handleErrors(
      std::move(Problems),
      [&](std::unique_ptr<SourceError> Each) {
        bool HasLine = bool(Each->diagnostic().front().Where);
        Error E(std::move(Each));
        return HasLine ? std::move(E) : createFileError(File, std::move(E));
      },
      [&](std::unique_ptr<ErrorInfoBase> Each) {
        return createFileError(File, Error(std::move(Each)));
      });
}

void scythe::printErrors(Error Problems, StringRef Program) {
  handleAllErrors(
      std::move(Problems),
      [&](const SourceError &Each) {
        printDiagnostic(errs(), Each.diagnostic(), /*IsError=*/true, Program);
      },
      [&](const ErrorInfoBase &Each) {
        WithColor::error(errs(), Program) << Each.message() << '\n';
      });
}
