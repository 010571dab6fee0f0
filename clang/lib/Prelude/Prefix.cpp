//===- Prefix.cpp - What precedes <sycl/sycl.hpp> -------------------------===//

#include "Prefix.h"

#include "../SideCompiler.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/TimeProfiler.h"

using namespace clang;
using namespace scythe;

/// More would surely touch a name. The limit keeps other files' scans short.
static constexpr unsigned MaxCodeTokens = 2000;

/// <complex.h> and its like are left out: they make macros of short names.
static bool isStandardName(StringRef Header) {
  static constexpr StringRef OfC[] = {
      "assert",  "ctype",  "errno",  "fenv",   "float",  "inttypes",
      "limits",  "locale", "math",   "setjmp", "signal", "stdarg",
      "stdbool", "stddef", "stdint", "stdio",  "stdlib", "string",
      "time",    "uchar",  "wchar",  "wctype"};
  if (Header.consume_back(".h"))
    return llvm::is_contained(OfC, Header);
  return Header.starts_with("sycl/") ||
         (Header.find_first_of("./") == StringRef::npos &&
          !llvm::is_contained({"ccomplex", "ctgmath", "execution"}, Header));
}

namespace {

class Scanner final : public PPCallbacks {
public:
  Scanner(CompilerInstance &Compiler, ArrayRef<const char *> Args);
  llvm::Expected<Prefix> scan();

  void InclusionDirective(SourceLocation, const Token &Keyword, StringRef Name,
                          bool, CharSourceRange, OptionalFileEntryRef File,
                          StringRef Folder, StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind) override;
  void PragmaDirective(SourceLocation Where, PragmaIntroducerKind How) override;
  void PragmaDiagnosticPush(SourceLocation, StringRef) override {
    addDiagnostic("push");
  }
  void PragmaDiagnosticPop(SourceLocation, StringRef) override {
    addDiagnostic("pop");
  }
  void PragmaDiagnostic(SourceLocation, StringRef, diag::Severity Level,
                        StringRef Option) override;
  void MacroDefined(const Token &Name, const MacroDirective *Macro) override;
  void MacroUndefined(const Token &Name, const MacroDefinition &,
                      const MacroDirective *) override {
    addMacro(Name, "#undef " + Name.getIdentifierInfo()->getName());
  }
  void MacroExpands(const Token &Name, const MacroDefinition &, SourceRange,
                    const MacroArgs *) override;

  void Ifdef(SourceLocation, const Token &Name,
             const MacroDefinition &) override {
    addTest(Name);
  }
  void Ifndef(SourceLocation, const Token &Name,
              const MacroDefinition &) override {
    addTest(Name);
  }
  void Elifdef(SourceLocation, const Token &Name,
               const MacroDefinition &) override {
    addTest(Name);
  }
  void Elifndef(SourceLocation, const Token &Name,
                const MacroDefinition &) override {
    addTest(Name);
  }

private:
  bool extendsPrefix();
  void addTest(const Token &Name);
  void addMacro(const Token &Name, const Twine &Text);
  void addDiagnostic(StringRef Verb, const Twine &Rest = "") {
    add(Prefix::Directive::Diagnostic,
        "#pragma clang diagnostic " + Verb + Rest, Verb);
  }
  void addCode(const Token &Next);
  void add(Prefix::Directive::KindType Kind, const Twine &Text,
           StringRef Subject);
  /// \p What completes "... precedes any <sycl/sycl.hpp>".
  void giveUp(const Twine &What);

  CompilerInstance &Compiler;
  Preprocessor &PP;
  /// Where the driver says that the toolchain's own headers are.
  SmallVector<StringRef> StandardFolders;
  Prefix Result;
  enum : uint8_t { Scanning, Following, Done, GaveUp } State = Scanning;
  std::string Obstacle;
  unsigned CodeTokens = 0;
  int OpenBrackets = 0;
  bool IsInDeclaration = false;
  bool HasBuiltins = false;
};

} // namespace

Scanner::Scanner(CompilerInstance &Compiler, ArrayRef<const char *> Args)
    : Compiler(Compiler), PP(Compiler.getPreprocessor()) {
  for (auto [Flag, Value] : llvm::zip(Args, llvm::drop_begin(Args)))
    if (StringRef(Flag).starts_with("-internal-"))
      StandardFolders.emplace_back(Value);
}

void Scanner::giveUp(const Twine &What) {
  if (!extendsPrefix())
    return;
  State = GaveUp;
  Obstacle = What.str();
}

/// Call it for anything but a standard header. After the prefix, that ends the
/// scan.
bool Scanner::extendsPrefix() {
  if (State == Following)
    State = Done;
  return State == Scanning;
}

void Scanner::add(Prefix::Directive::KindType Kind, const Twine &Text,
                  StringRef Subject) {
  Prefix::Directive Line = {Kind, Text.str(), Subject.str(),
                            Result.Tested.size()};
  if (State == Following && Kind == Prefix::Directive::IncludeStandard)
    Result.Following.push_back(std::move(Line));
  else if (extendsPrefix())
    Result.Directives.push_back(std::move(Line));
}

void Scanner::InclusionDirective(SourceLocation, const Token &Keyword,
                                 StringRef Name, bool, CharSourceRange,
                                 OptionalFileEntryRef File, StringRef Folder,
                                 StringRef, const Module *, bool,
                                 SrcMgr::CharacteristicKind) {
  if (!File)
    return giveUp("a missing header");
  if (Compiler.getDiagnostics().hasErrorOccurred())
    return giveUp("a line that needs a system header's macros");
  // Reading it would take its contents from the pass.
  if (File->getFileEntry().isNamedPipe())
    giveUp("a pipe");
  // By its folder: CMake includes a project's headers from a system header.
  if (!SrcMgr::isSystem(PP.getHeaderSearchInfo().getFileDirFlavor(*File)) &&
      extendsPrefix())
    return;
  // The preprocessor enters it next. One that it has entered may still be open.
  if (!PP.getSourceManager().hasFileInfo(&File->getFileEntry()))
    PP.getSourceManager().overrideFileContents(
        *File, llvm::MemoryBufferRef("", File->getName()));

  if (IsInDeclaration)
    return giveUp("an open declaration");
  if (Keyword.getIdentifierInfo()->getPPKeywordID() != tok::pp_include)
    return giveUp("#" + Keyword.getIdentifierInfo()->getName());
  bool IsOfToolchain = llvm::is_contained(StandardFolders, Folder);
  if (State == Scanning && IsOfToolchain &&
      (Name == "sycl/sycl.hpp" || Name == "CL/sycl.hpp")) {
    add(Prefix::Directive::IncludeStandard, "#include <sycl/sycl.hpp>",
        (Folder + "/sycl/sycl.hpp").str());
    State = Following;
    return;
  }
  add(IsOfToolchain && isStandardName(Name) ? Prefix::Directive::IncludeStandard
                                            : Prefix::Directive::IncludeOther,
      "#include <" + Name + ">", File->getName());
}

void Scanner::PragmaDirective(SourceLocation Where, PragmaIntroducerKind How) {
  if (PP.getSourceManager().isInPredefinedFile(Where))
    return;
  if (How != PIK_HashPragma)
    return giveUp("a pragma");
  auto [File, Offset] = PP.getSourceManager().getDecomposedLoc(Where);
  StringRef Line = PP.getSourceManager()
                       .getBufferData(File)
                       .substr(Offset)
                       .split('\n')
                       .first;
  SmallVector<StringRef> Words;
  llvm::SplitString(Line, Words, "#( \t\r");
  llvm::erase_if(Words, [](StringRef Word) {
    return llvm::is_contained({"pragma", "GCC", "clang"}, Word);
  });
  // The first has callbacks of its own, and the rest change no other header.
  if (Words.empty() ||
      !llvm::is_contained(
          {"diagnostic", "once", "system_header", "region", "endregion"},
          Words[0]))
    giveUp("a pragma");
}

void Scanner::PragmaDiagnostic(SourceLocation, StringRef, diag::Severity Level,
                               StringRef Option) {
  static constexpr StringRef Verbs[] = {"ignored", "remark", "warning", "error",
                                        "fatal"};
  addDiagnostic(Verbs[llvm::to_underlying(Level) - 1], " \"" + Option + "\"");
}

void Scanner::addMacro(const Token &Name, const Twine &Text) {
  if (!PP.getSourceManager().isInPredefinedFile(Name.getLocation()))
    add(Prefix::Directive::Macro, Text, Name.getIdentifierInfo()->getName());
}

void Scanner::MacroDefined(const Token &Name, const MacroDirective *Macro) {
  const MacroInfo &Info = *Macro->getMacroInfo();
  addMacro(Name,
           "#define " + Lexer::getSourceText(
                            CharSourceRange::getTokenRange(
                                Name.getLocation(), Info.getDefinitionEndLoc()),
                            PP.getSourceManager(), PP.getLangOpts()));
}

void Scanner::addTest(const Token &Name) {
  if (extendsPrefix())
    Result.Tested.push_back(Name.getIdentifierInfo()->getName().str());
}

void Scanner::MacroExpands(const Token &Name, const MacroDefinition &,
                           SourceRange, const MacroArgs *) {
  addTest(Name);
  StringRef Text = Name.getIdentifierInfo()->getName();
  if (Text == "__COUNTER__")
    giveUp(Text);
  // Few prefixes ask.
  if (Text.ends_with("_builtin") && !std::exchange(HasBuiltins, true))
    declareBuiltins(Compiler);
}

void Scanner::addCode(const Token &Next) {
  if (++CodeTokens > MaxCodeTokens || Next.isAnnotation() || Next.is(tok::eof))
    return giveUp("too much");
  // These can reach the headers' declarations without naming them, or put them
  // into a module.
  if (Next.isOneOf(tok::kw_operator, tok::kw_auto, tok::kw_for, tok::kw_new,
                   tok::kw_typeid, tok::spaceship, tok::kw_export,
                   tok::kw_module, tok::kw_import) ||
      (Next.is(tok::identifier) && Next.getIdentifierInfo()->isStr("std")))
    return giveUp("'" + PP.getSpelling(Next) + "'");
  if (Next.is(tok::identifier)) {
    addTest(Next);
    Result.Code.push_back(Result.Tested.back());
  }
  OpenBrackets += Next.isOneOf(tok::l_brace, tok::l_paren, tok::l_square);
  OpenBrackets -= Next.isOneOf(tok::r_brace, tok::r_paren, tok::r_square);
  IsInDeclaration = OpenBrackets != 0 || !Next.isOneOf(tok::semi, tok::r_brace);
}

llvm::Expected<Prefix> Scanner::scan() {
  // No callback tells of an undefined name in an #if.
  PP.setPreprocessToken(true);
  PP.setTokenWatcher([this](const Token &Next) {
    if (PP.isParsingIfOrElifDirective() && !Next.isAnnotation() &&
        Next.getIdentifierInfo())
      addTest(Next);
  });
  PP.EnterMainSourceFile();
  for (Token Next; State == Scanning;) {
    PP.Lex(Next);
    if (extendsPrefix())
      addCode(Next);
  }
  if (State == GaveUp)
    return llvm::createStringError(Obstacle + " precedes any <sycl/sycl.hpp>");
  return std::move(Result);
}

/// Whether nothing that the pass is asked for needs the headers' text.
static bool canTakePrelude(const CompilerInvocation &Invocation) {
  const FrontendOptions &Frontend = Invocation.getFrontendOpts();
  const PreprocessorOptions &Macros = Invocation.getPreprocessorOpts();
  const HeaderSearchOptions &Headers = Invocation.getHeaderSearchOpts();
  const DependencyOutputOptions &Lists = Invocation.getDependencyOutputOpts();
  const CodeGenOptions &Code = Invocation.getCodeGenOpts();
  const LangOptions &Language = Invocation.getLangOpts();
  const DiagnosticOptions &Diagnostics = Invocation.getDiagnosticOpts();

  bool ParsesPlainFile =
      llvm::is_contained({frontend::EmitObj, frontend::EmitAssembly,
                          frontend::EmitBC, frontend::EmitLLVM,
                          frontend::ParseSyntaxOnly},
                         Frontend.ProgramAction) &&
      Frontend.Inputs.size() == 1 && !Frontend.Inputs[0].isPreprocessed() &&
      !Frontend.Inputs[0].isHeader() &&
      Frontend.Inputs[0].getKind().getFormat() == InputKind::Source &&
      Frontend.Inputs[0].getFile() != "-" &&
      llvm::sys::fs::is_regular_file(Frontend.Inputs[0].getFile());
  bool HasOtherASTs =
      !Macros.ImplicitPCHInclude.empty() || !Macros.PCHThroughHeader.empty() ||
      Macros.PCHWithHdrStop || !Frontend.ModuleFiles.empty() ||
      !Frontend.ModuleOutputPath.empty() ||
      !Headers.PrebuiltModuleFiles.empty() ||
      !Headers.PrebuiltModulePaths.empty() || Headers.ImplicitModuleMaps;
  bool ChangesFiles = !Headers.VFSOverlayFiles.empty() ||
                      !Macros.RemappedFiles.empty() ||
                      !Macros.MacroIncludes.empty() ||
                      !Invocation.getFileSystemOpts().WorkingDir.empty();
  bool ShowsHeaders =
      Lists.ShowHeaderIncludes || !Lists.HeaderIncludeOutputFile.empty() ||
      Lists.ShowIncludesDest != ShowIncludesDestination::None ||
      !Lists.DOTOutputFile.empty() || Code.MacroDebugInfo ||
      Code.getDebugInfo() == llvm::codegenoptions::UnusedTypeInfo ||
      Language.EmitAllDecls || Diagnostics.VerifyDiagnostics ||
      !Frontend.Plugins.empty() || !Frontend.AddPluginActions.empty();
  return ParsesPlainFile && !HasOtherASTs && !ChangesFiles && !ShowsHeaders &&
         !Language.DelayedTemplateParsing;
}

llvm::Expected<Prefix> scythe::scanPrefix(const CompilerInvocation &Invocation,
                                          ArrayRef<const char *> Args) {
  auto Refuse = [] {
    return llvm::createStringError("the options need the headers' text");
  };
  if (!canTakePrelude(Invocation))
    return Refuse();
  llvm::TimeTraceScope Trace("Scan prefix");
  std::unique_ptr<CompilerInstance> Compiler = createSideCompiler(Invocation);
  if (!Compiler->getDiagnostics().getSuppressSystemWarnings() ||
      !createPreprocessor(*Compiler) ||
      !Compiler->InitializeSourceManager(Compiler->getFrontendOpts().Inputs[0]))
    return Refuse();
  auto Owned = std::make_unique<Scanner>(*Compiler, Args);
  Scanner &Reader = *Owned;
  Compiler->getPreprocessor().addPPCallbacks(std::move(Owned));
  return Reader.scan();
}
