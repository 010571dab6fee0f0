//===- Precompile.cpp - Make a precompiled prelude ------------------------===//

#include "Prelude.h"

#include "../SideCompiler.h"
#include "../SourceUse.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"
#include "clang/Serialization/ASTWriter.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/TimeProfiler.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace clang;
using namespace scythe;

using Directive = Prefix::Directive;

static bool isDiagnostic(const Directive *Line) {
  return Line->Kind == Directive::Diagnostic;
}

static std::string textOf(PreludeLines Lines) {
  // The file reads its pragmas again, so it must start without them.
  int Pushes = llvm::any_of(Lines, isDiagnostic);
  std::string Text = Pushes ? "#pragma clang diagnostic push\n" : "";
  for (const Directive *Line : Lines) {
    Text += Line->Text + "\n";
    if (isDiagnostic(Line))
      Pushes += (Line->Subject == "push") - (Line->Subject == "pop");
  }
  for (; Pushes > 0; --Pushes)
    Text += "#pragma clang diagnostic pop\n";
  return Text;
}

static FrontendInputFile asInput(StringRef Text) {
  return {llvm::MemoryBufferRef(Text, "<precompiled headers>"), Language::CXX};
}

static bool isChangedByHeader(const Preprocessor &PP,
                              const IdentifierInfo &Name) {
  const SourceManager &Sources = PP.getSourceManager();
  for (const MacroDirective *Each = PP.getLocalMacroDirectiveHistory(&Name);
       Each; Each = Each->getPrevious())
    if (Sources.getFileEntryRefForID(Sources.getFileID(Each->getLocation())))
      return true;
  return false;
}

bool scythe::changesAnyMacro(PreludeLines Lines, ArrayRef<std::string> Macros,
                             const CompilerInvocation &Invocation) {
  llvm::TimeTraceScope Trace("Check the prefix's headers");
  std::string Text = textOf(Lines);
  std::unique_ptr<CompilerInstance> Compiler = createSideCompiler(Invocation);
  if (!createPreprocessor(*Compiler) ||
      !Compiler->InitializeSourceManager(asInput(Text)))
    return true;
  Preprocessor &PP = Compiler->getPreprocessor();
  declareBuiltins(*Compiler);
  PP.SetMacroExpansionOnlyInDirectives();
  PP.EnterMainSourceFile();
  PP.LexTokensUntilEOF();
  return Compiler->getDiagnostics().hasErrorOccurred() ||
         llvm::any_of(Macros, [&](StringRef Name) {
           return isChangedByHeader(PP, *PP.getIdentifierInfo(Name));
         });
}

namespace {

/// Notes where Clang looked for a header in vain.
class SearchRecorder final : public llvm::vfs::ProxyFileSystem {
public:
  using ProxyFileSystem::ProxyFileSystem;

  llvm::ErrorOr<llvm::vfs::Status> status(const Twine &Path) override {
    return record(Path, ProxyFileSystem::status(Path));
  }
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const Twine &Path) override {
    return record(Path, ProxyFileSystem::openFileForRead(Path));
  }

  llvm::StringSet<> Absent;

private:
  template <typename T>
  llvm::ErrorOr<T> record(const Twine &Path, llvm::ErrorOr<T> Result) {
    if (!Result && !getUnderlyingFS().exists(Path))
      Absent.insert(Path.str());
    return Result;
  }
};

/// Finds what would make the headers mean something else in another file.
class Inspector final : public PPCallbacks {
public:
  Inspector(const SourceManager &Sources, PreludeLines Lines)
      : Sources(Sources), Rest(Lines) {}

  void InclusionDirective(SourceLocation Where, const Token &, StringRef, bool,
                          CharSourceRange, OptionalFileEntryRef File, StringRef,
                          StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind) override;
  void MacroExpands(const Token &Name, const MacroDefinition &Macro,
                    SourceRange, const MacroArgs *) override {
    if (Macro.getMacroInfo()->isBuiltinMacro() &&
        llvm::is_contained({"__DATE__", "__TIME__", "__TIMESTAMP__",
                            "__BASE_FILE__", "__INCLUDE_LEVEL__"},
                           Name.getIdentifierInfo()->getName()))
      IsSound = false;
  }
  void HasInclude(SourceLocation, StringRef, bool, OptionalFileEntryRef File,
                  SrcMgr::CharacteristicKind Kind) override {
    if (!File)
      return;
    IsSound &= SrcMgr::isSystem(Kind);
    Found.push_back(File->getName());
  }
  void PragmaDiagnosticPush(SourceLocation Where, StringRef) override {
    followPragma(Where, 1);
  }
  void PragmaDiagnosticPop(SourceLocation Where, StringRef) override {
    followPragma(Where, -1);
  }
  void PragmaDiagnostic(SourceLocation Where, StringRef, diag::Severity,
                        StringRef) override {
    followPragma(Where, 0);
  }

  /// Whether it is in a header that is not a standard one, or in what that
  /// includes.
  bool isOfOtherHeader(SourceLocation Where) const;
  /// Whether no such header is still to come.
  bool isAfterOtherHeaders(SourceLocation Where) const;

  bool IsSound = true;
  /// Whether a header's pragmas outlast it.
  bool LeavesPragmas = false;
  SmallVector<FileEntryRef> OtherHeaders;
  /// By __has_include.
  std::vector<StringRef> Found;

private:
  void followPragma(SourceLocation Where, int Pushes);
  /// The index in Includes of the one that brought it in.
  size_t includeOf(SourceLocation Where) const;

  const SourceManager &Sources;
  PreludeLines Rest;
  /// Where each starts in the prelude's text, and whether it is a standard one.
  SmallVector<std::pair<unsigned, bool>> Includes;
  int HeadersPushes = 0;
};

/// Instantiates what the standard headers' inline functions use, which every
/// file would do again. A file may still add to what another library's
/// templates find, so those wait for its end.
class PreludeWriter final : public PCHGenerator {
public:
  PreludeWriter(CompilerInstance &Compiler, const Inspector &Headers,
                std::shared_ptr<PCHBuffer> Buffer)
      : PCHGenerator(Compiler.getPreprocessor(), Compiler.getModuleCache(),
                     /*OutputFile=*/"", /*isysroot=*/"", std::move(Buffer),
                     Compiler.getCodeGenOpts(), /*Extensions=*/{},
                     /*AllowASTWithErrors=*/false, /*IncludeTimestamps=*/false),
        Compiler(Compiler), Headers(Headers) {}

  void HandleTranslationUnit(ASTContext &Context) override {
    auto &Pending = Compiler.getSema().PendingInstantiations;
    std::vector<Sema::PendingImplicitInstantiation> Later;
    for (const auto &Each : std::exchange(Pending, {}))
      if (Headers.isOfOtherHeader(Each.second))
        Later.push_back(Each);
      else
        Pending.push_back(Each);
    // Those that have no definition yet then stay pending.
    Compiler.getLangOpts().PCHInstantiateTemplates = true;
    Compiler.getSema().PerformPendingInstantiations();
    llvm::append_range(Pending, Later);
    PCHGenerator::HandleTranslationUnit(Context);
  }

private:
  CompilerInstance &Compiler;
  const Inspector &Headers;
};

class PrecompileAction final : public ASTFrontendAction {
public:
  PrecompileAction(const Pass &P, PreludeLines Lines,
                   const SearchRecorder &Searches, std::string &Entry)
      : P(P), Lines(Lines), Searches(Searches), Entry(Entry) {}

  TranslationUnitKind getTranslationUnitKind() override { return TU_Prefix; }

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    auto Owned =
        std::make_unique<Inspector>(Compiler.getSourceManager(), Lines);
    Headers = Owned.get();
    Compiler.getPreprocessor().addPPCallbacks(std::move(Owned));
    return std::make_unique<PreludeWriter>(Compiler, *Headers, Buffer);
  }
  void EndSourceFileAction() override;
  bool isSound() const;

  const Pass &P;
  PreludeLines Lines;
  const SearchRecorder &Searches;
  std::string &Entry;
  Inspector *Headers = nullptr;
  std::shared_ptr<PCHBuffer> Buffer = std::make_shared<PCHBuffer>();
};

} // namespace

/// Clang stores any other path in this form, which would show in the output.
static bool isCleanAndAbsolute(StringRef Path) {
  SmallString<128> Clean(Path);
  llvm::sys::path::remove_dots(Clean);
  return llvm::sys::path::is_absolute(Path) && Clean == Path;
}

void Inspector::InclusionDirective(SourceLocation Where, const Token &,
                                   StringRef, bool, CharSourceRange,
                                   OptionalFileEntryRef File, StringRef,
                                   StringRef, const Module *, bool,
                                   SrcMgr::CharacteristicKind Kind) {
  if (!File || !SrcMgr::isSystem(Kind) || !isCleanAndAbsolute(File->getName()))
    IsSound = false;
  if (!File || !Sources.isWrittenInMainFile(Where))
    return;
  Rest =
      Rest.drop_while([](const Directive *Line) { return !Line->isInclude(); });
  const Directive &Line = *Rest.consume_front();
  // The user's file may have found it beside itself.
  IsSound &= File->getName() == Line.Subject;
  bool IsStandard = Line.Kind == Directive::IncludeStandard;
  Includes.emplace_back(Sources.getFileOffset(Where), IsStandard);
  if (!IsStandard)
    OtherHeaders.push_back(*File);
}

void Inspector::followPragma(SourceLocation Where, int Pushes) {
  if (Sources.isWrittenInMainFile(Where)) {
    LeavesPragmas |= HeadersPushes != 0;
    return;
  }
  LeavesPragmas |= HeadersPushes == 0 && Pushes <= 0;
  HeadersPushes += Pushes;
}

size_t Inspector::includeOf(SourceLocation Where) const {
  FileIDAndOffset Place = Sources.getDecomposedExpansionLoc(Where);
  while (Place.first.isValid() && Place.first != Sources.getMainFileID())
    Place = Sources.getDecomposedIncludedLoc(Place.first);
  return llvm::count_if(llvm::drop_begin(Includes), [&](const auto &Each) {
    return Each.first <= Place.second;
  });
}

bool Inspector::isOfOtherHeader(SourceLocation Where) const {
  return !OtherHeaders.empty() && !Includes[includeOf(Where)].second;
}

bool Inspector::isAfterOtherHeaders(SourceLocation Where) const {
  return llvm::all_of(llvm::drop_begin(Includes, includeOf(Where)),
                      [](const auto &Each) { return Each.second; });
}

bool PrecompileAction::isSound() const {
  const DiagnosticConsumer &Diagnostics = P.Compiler.getDiagnosticClient();
  // A library that uses SYCL may hold kernels, and they belong to each file.
  const NamedDecl *Library = P.lookUp("sycl");
  return Headers->IsSound && Buffer->IsComplete && !P.HasAttributes &&
         !(Headers->LeavesPragmas && llvm::any_of(Lines, isDiagnostic)) &&
         Diagnostics.getNumErrors() + Diagnostics.getNumWarnings() == 0 &&
         P.Compiler.getASTContext().SYCLKernels.empty() && Library &&
         Headers->isAfterOtherHeaders(
             Library->getCanonicalDecl()->getLocation()) &&
         llvm::all_of(Headers->OtherHeaders, [&](FileEntryRef File) {
           return P.Compiler.getPreprocessor()
               .getHeaderSearchInfo()
               .isFileMultipleIncludeGuarded(File);
         });
}

void PrecompileAction::EndSourceFileAction() {
  PreludeParts Parts;
  const Preprocessor &PP = P.Compiler.getPreprocessor();
  if (isSound()) {
    Parts.AST = {Buffer->Data.data(), Buffer->Data.size()};
    for (const auto &Known : PP.getIdentifierTable()) {
      if (hasMet(PP, Known.getKey()))
        Parts.Names.push_back(Known.getKey());
      if (isChangedByHeader(PP, *Known.getValue()))
        Parts.Macros.push_back(Known.getKey());
    }
  }
  const SourceManager &Sources = PP.getSourceManager();
  for (const auto &[File, Contents] :
       llvm::make_range(Sources.fileinfo_begin(), Sources.fileinfo_end()))
    if (std::optional<StringRef> Text = Contents->getBufferDataIfLoaded())
      Parts.Files.emplace_back(File.getName(), *Text);
  Parts.Present = Headers->Found;
  llvm::append_range(Parts.Absent, Searches.Absent.keys());
  Entry = Parts.serialize();
}

std::string scythe::precompile(PreludeLines Lines,
                               const CompilerInvocation &Invocation) {
  llvm::TimeTraceScope Trace("Precompile headers");
  std::string Text = textOf(Lines);
  std::unique_ptr<CompilerInstance> Compiler = createSideCompiler(Invocation);
  auto Searches = llvm::makeIntrusiveRefCnt<SearchRecorder>(
      Compiler->getVirtualFileSystemPtr());
  Compiler->setVirtualFileSystem(Searches);
  Compiler->getFrontendOpts().Inputs = {asInput(Text)};

  std::string Entry = PreludeParts().serialize();
  PassOptions None;
  Pass P = {*Compiler, None};
  Compiler->ExecuteAction(*createSYCLAction(
      std::make_unique<PrecompileAction>(P, Lines, *Searches, Entry), P));
  return Entry;
}
