//===- Pass.cpp - What Scythe adds to a pass ------------------------------===//

#include "Pass.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Decl.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BLAKE3.h"

using namespace clang;
using namespace scythe;

/// Clang would start a message about a header with "In file included from". The
/// user's line must come first, so this opens the header again, on its own.
static SourceLocation withoutIncludeStack(SourceManager &Sources,
                                          SourceLocation Where) {
  auto [File, Offset] = Sources.getDecomposedLoc(Sources.getFileLoc(Where));
  OptionalFileEntryRef Header = Sources.getFileEntryRefForID(File);
  if (!Header || Sources.getIncludeLoc(File).isInvalid() ||
      Sources.getSLocEntry(File).getFile().hasLineDirectives())
    return Where;
  return Sources.getComposedLoc(
      Sources.createFileID(*Header, SourceLocation(), SrcMgr::C_User), Offset);
}

static void report(DiagnosticsEngine &Diags, DiagnosticsEngine::Level Level,
                   SourceLocation Where, const Twine &Text) {
  Diags.Report(Where, Diags.getCustomDiagID(Level, "%0")) << Text.str();
}

void Pass::error(SourceLocation Where, const Twine &Text) const {
  if (Where.isValid())
    Where = withoutIncludeStack(Compiler.getSourceManager(), Where);
  report(Compiler.getDiagnostics(), DiagnosticsEngine::Error, Where, Text);
}

void Pass::note(SourceLocation Where, const Twine &Text) const {
  report(Compiler.getDiagnostics(), DiagnosticsEngine::Note, Where, Text);
}

StringRef Pass::sourceName() const {
  return hasNotes() ? StringRef(Notes.Source)
                    : Compiler.getFrontendOpts().Inputs[0].getFile();
}

bool Pass::readsPreprocessed() const {
  return Compiler.getFrontendOpts().Inputs[0].isPreprocessed();
}

std::string scythe::hashParts(ArrayRef<StringRef> Parts) {
  constexpr size_t HashBytes = 8;
  llvm::TruncatedBLAKE3<HashBytes> Hasher;
  for (StringRef Part : Parts) {
    Hasher.update(llvm::utostr(Part.size()) + ":");
    Hasher.update(Part);
  }
  return llvm::toHex(Hasher.final(), /*LowerCase=*/true);
}

std::string Pass::hashFile() const {
  if (hasNotes())
    return Notes.FileHash;
  const SourceManager &Sources = Compiler.getSourceManager();
  const PreprocessorOptions &Input = Compiler.getPreprocessorOpts();
  std::string Main = mappedPath(sourceName());
  std::string Header = Prelude ? "" : mappedPath(Input.ImplicitPCHInclude);
  std::string Folders;
  for (StringRef Folder : SystemFolders)
    Folders += mappedPath(Folder) + '\n';
  const TargetOptions &Target = Compiler.getTargetOpts();
  SmallVector<StringRef> Parts = {Main, Header, Folders, Target.CPU};
  llvm::append_range(Parts, Target.FeaturesAsWritten);
  for (const auto &[Macro, IsUndefined] : Input.Macros)
    llvm::append_values(Parts, IsUndefined ? "-U" : "-D", Macro);
  for (unsigned Index : llvm::seq(Sources.local_sloc_entry_size())) {
    const SrcMgr::SLocEntry &Entry = Sources.getLocalSLocEntry(Index);
    if (!Entry.isFile() ||
        SrcMgr::isSystem(Entry.getFile().getFileCharacteristic()))
      continue;
    const SrcMgr::ContentCache &File = Entry.getFile().getContentCache();
    if (File.OrigEntry)
      Parts.push_back(File.getBufferDataIfLoaded().value_or(""));
  }
  return hashParts(Parts);
}

std::string Pass::mappedPath(StringRef Path) const {
  SmallString<128> Mapped(Path);
  Compiler.getLangOpts().remapPathPrefix(Mapped);
  return std::string(Mapped);
}

SourceLine Pass::lineOf(SourceLocation Where) const {
  PresumedLoc Place = Compiler.getSourceManager().getPresumedLoc(Where);
  if (Place.isInvalid())
    return {};
  return {mappedPath(Place.getFilename()), Place.getLine(), Place.getColumn()};
}

NamedDecl *Pass::lookUp(StringRef QualifiedName) const {
  ASTContext &Context = Compiler.getASTContext();
  DeclContext *Scope = Context.getTranslationUnitDecl();
  NamedDecl *Found = nullptr;
  for (StringRef Name : llvm::split(QualifiedName, "::")) {
    if (!Scope)
      return nullptr;
    DeclContextLookupResult Result = Scope->lookup(&Context.Idents.get(Name));
    Found = Result.empty() ? nullptr : Result.front();
    Scope = dyn_cast_if_present<DeclContext>(Found);
  }
  return Found;
}
