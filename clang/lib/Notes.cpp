//===- Notes.cpp - What preprocessing would lose --------------------------===//

#include "Notes.h"

#include "SharingTarget.h"
#include "SourceUse.h"
#include "scythe/Support/Files.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Pragma.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;
using namespace scythe;

/// Follows a token that varies between files, if it could start an expression.
static constexpr StringRef VariesMark = " /*scythe:varies*/";

bool scythe::variesBetweenFiles(SourceLocation Where,
                                const SourceManager &Sources,
                                const LangOptions &Language) {
  if (Where.isMacroID()) {
    StringRef Macro = Lexer::getImmediateMacroName(Where, Sources, Language);
    return Macro == "assert" || Macro == "__FILE__";
  }
  auto [File, Offset] = Sources.getDecomposedLoc(Where);
  if (File.isInvalid() ||
      !Sources.getSLocEntry(File).getFile().hasLineDirectives())
    return false;
  return Sources.getBufferData(File)
      .drop_front(Offset + Lexer::MeasureTokenLength(Where, Sources, Language))
      .starts_with(VariesMark);
}

/// -E prints a comment's text as it is, and counts its lines.
static void printNext(Preprocessor &PP, StringRef Text, SourceLocation Where) {
  auto Comment = std::make_unique<Token[]>(1);
  Comment[0].startToken();
  Comment[0].setKind(tok::comment);
  PP.CreateString(Text, Comment[0], Where, Where);
  PP.EnterTokenStream(std::move(Comment), 1, /*DisableMacroExpansion=*/true,
                      /*IsReinject=*/true);
}

namespace {

class NoteWatcher {
public:
  explicit NoteWatcher(Pass &P) : P(P), PP(P.Compiler.getPreprocessor()) {}

  void operator()(const Token &Next) {
    if (Next.isAnnotation())
      return;
    noticeTargetFunction(P, Next);
    bool Varies = variesBetweenFiles(Next.getLocation(), PP.getSourceManager(),
                                     PP.getLangOpts());
    if (Varies && !IsInMarked)
      printNext(PP, VariesMark, Next.getLocation());
    // The standard's assert is one expression, for which one mark will do.
    IsInMarked = Varies && Next.isNot(tok::semi) &&
                 (IsInMarked || (!LastVaried && Next.is(tok::l_paren)));
    LastVaried = Varies;
  }

private:
  Pass &P;
  Preprocessor &PP;
  bool LastVaried = false;
  bool IsInMarked = false;
};

/// Clang would print a pragma such as "unroll TILE" with its macro.
class PragmaExpander final : public PragmaHandler {
public:
  PragmaExpander(StringRef Namespace, StringRef Name)
      : PragmaHandler(Name), Namespace(Namespace) {}

  void HandlePragma(Preprocessor &PP, PragmaIntroducer Start,
                    Token &Next) override {
    std::string Line = ("\n#pragma " + Namespace).str();
    for (; Next.isNot(tok::eod); PP.Lex(Next))
      Line += (Line.back() == ' ' ? "" : " ") + PP.getSpelling(Next);
    printNext(PP, Line + '\n', Start.Loc);
  }

private:
  StringRef Namespace;
};

/// #pragma scythe KEY "VALUE"
class NoteReader final : public PragmaHandler {
public:
  explicit NoteReader(Pass &P) : PragmaHandler("scythe"), P(P) {}

  void HandlePragma(Preprocessor &PP, PragmaIntroducer, Token &Next) override {
    PP.LexUnexpandedToken(Next);
    std::string Key = PP.getSpelling(Next);
    std::string Value;
    if (Next.isNot(tok::eod) &&
        !PP.LexStringLiteral(Next, Value, "#pragma scythe",
                             /*AllowMacroExpansion=*/false))
      return;

    if (Key == "source")
      P.Notes.Source = Value;
    else if (Key == "id")
      P.Notes.FileHash = Value;
    else if (Key == "uses")
      P.Notes.Uses.insert(Value);
    else if (Key == "flags")
      checkFlags(Value);
    else
      refuse("was preprocessed by a later release; preprocess it again with "
             "this one");
  }

private:
  void checkFlags(StringRef Flags) {
    if (!P.Options.Flags.empty() && Flags != P.Options.Flags)
      refuse("was preprocessed with '" + Flags + "' but is compiled with '" +
             P.Options.Flags + "'; give both commands the same options");
    // Its attributes have been rewritten, so no watcher will see them.
    P.HasAttributes = true;
    requestPass(P, P.Options.OfDevice, "its device passes");
  }

  void refuse(const Twine &Why) {
    P.error({}, "'" + P.sourceName() + "' " + Why);
  }

  Pass &P;
};

} // namespace

void scythe::readNotes(Pass &P) {
  P.Compiler.getPreprocessor().AddPragmaHandler(new NoteReader(P));
}

bool scythe::writesNotes(const Pass &P) {
  return !P.Options.Flags.empty() &&
         P.Compiler.getFrontendOpts().ProgramAction ==
             frontend::PrintPreprocessedInput;
}

TokenWatcher scythe::watchForNotes(Pass &P) {
  static constexpr std::pair<StringRef, StringRef> LoopPragmas[] = {
      {"", "unroll"},
      {"", "unroll_and_jam"},
      {"GCC", "unroll"},
      {"clang", "loop"}};
  for (auto [Namespace, Name] : LoopPragmas)
    P.Compiler.getPreprocessor().AddPragmaHandler(
        Namespace, new PragmaExpander(Namespace, Name));
  return NoteWatcher(P);
}

void scythe::gatherNotes(Pass &P) {
  PassNotes Notes = {P.sourceName().str()};
  auto AddUse = [&](const Telltales &Signs) {
    if (std::string Use = findUse(P, Signs); !Use.empty())
      Notes.Uses.insert(Use);
  };
  AddUse(P.Options.OfArch);
  for (const std::unique_ptr<SharingTarget> &Sharer : P.Sharers) {
    AddUse(Sharer->options().OfTriple);
    AddUse(Sharer->options().OfArch);
  }
  if (P.Compiler.getLangOpts().SYCLIsHost) {
    // Without SYCL the text is Clang's, which an edited comment leaves as it
    // is.
    if (!P.Options.OfDevice.RequestPath.empty() && findDeviceUse(P).empty())
      return;
    Notes.FileHash = P.hashFile();
  }
  // Last, since asking makes the name seem met.
  if (P.Compiler.getPreprocessor().isMacroDefined(NarrowIDsMacro))
    Notes.Uses.insert(NarrowIDsMacro);
  P.Notes = std::move(Notes);
}

static std::string withNotes(StringRef Text, const Pass &P) {
  auto [FirstMarker, Rest] = Text.split('\n');
  std::string Result = (FirstMarker + "\n").str();
  llvm::raw_string_ostream OS(Result);
  auto Add = [&](StringRef Key, StringRef Value) {
    OS << "#pragma scythe " << Key << " \"";
    OS.write_escaped(Value) << "\"\n";
  };
  Add("source", P.Notes.Source);
  Add("flags", P.Options.Flags);
  if (!P.Notes.FileHash.empty())
    Add("id", P.Notes.FileHash);
  for (const std::string &Use : P.Notes.Uses)
    Add("uses", Use);
  OS << Rest;
  return Result;
}

static std::string withoutMarks(StringRef Text) {
  return llvm::join(llvm::split(Text, VariesMark), "");
}

llvm::Error scythe::addNotesToOutput(const Pass &P) {
  StringRef Path = P.Compiler.getFrontendOpts().OutputFile;
  Expected<std::string> Text = readFile(Path);
  if (!Text)
    return Text.takeError();
  std::string Result = P.hasNotes() ? withNotes(*Text, P) : withoutMarks(*Text);
  for (const std::string &Other : P.OtherOutputs)
    if (llvm::Error E = writeFile(Other, Result))
      return E;
  return writeFile(Path, Result);
}
