//===- SourceUse.cpp - Which other passes a file needs --------------------===//

#include "SourceUse.h"

#include "Prelude/PrecompiledPrelude.h"
#include "scythe/Support/Files.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/Builtins.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/StringSet.h"

using namespace clang;
using namespace scythe;

bool scythe::hasMet(const Preprocessor &PP, StringRef Name) {
  auto Known = PP.getIdentifierTable().find(Name);
  if (Known == PP.getIdentifierTable().end())
    return false;
  // Unless it is a macro that is as the command line left it, nothing tells.
  const MacroDirective *Each =
      PP.getLocalMacroDirectiveHistory(Known->getValue());
  if (!isa_and_present<DefMacroDirective>(Each))
    return true;
  for (; Each; Each = Each->getPrevious())
    if (!PP.getSourceManager().isInPredefinedFile(Each->getLocation()) ||
        (Each->getMacroInfo() && Each->getMacroInfo()->isUsed()))
      return true;
  return false;
}

/// The text, because __has_builtin leaves no other trace.
static bool mentions(const Pass &P, StringRef Word) {
  const SourceManager &Sources = P.Compiler.getSourceManager();
  for (const auto &File :
       llvm::make_range(Sources.fileinfo_begin(), Sources.fileinfo_end()))
    if (File.second->getBufferDataIfLoaded().value_or("").contains(Word))
      return true;
  return StringRef(P.Predefines).contains(Word) ||
         (P.Prelude && P.Prelude->mentions(Word));
}

std::string scythe::findUse(const Pass &P, const Telltales &Signs) {
  if (P.hasNotes()) {
    for (const std::string &Use : P.Notes.Uses)
      if (llvm::is_contained(Signs.Macros, Use) ||
          llvm::is_contained(Signs.Builtins, Use))
        return Use;
    return "";
  }
  for (const std::string &Name : Signs.Macros)
    if (hasMet(P.Compiler.getPreprocessor(), Name) ||
        (P.Prelude && P.Prelude->hasMet(Name)))
      return Name;
  for (const std::string &Start : Signs.Builtins)
    if (mentions(P, Start))
      return Start;
  return "";
}

static bool instantiates(const Pass &P, StringRef Template) {
  const NamedDecl *Found = P.lookUp(Template);
  if (const auto *Variable = dyn_cast_if_present<VarTemplateDecl>(Found))
    return !Variable->specializations().empty();
  const auto *Function = dyn_cast_if_present<FunctionTemplateDecl>(Found);
  return Function && !Function->specializations().empty();
}

bool scythe::calls(const Pass &P, const TargetFunction &F) {
  return P.Compiler.hasASTContext() ? instantiates(P, F.Template)
                                    : P.TargetFunctions.count(F.Name) != 0;
}

void scythe::noticeTargetFunction(Pass &P, const Token &Next) {
  if (Next.isNot(tok::identifier))
    return;
  const SourceManager &Sources = P.Compiler.getSourceManager();
  for (const TargetFunction &F : {IfArchitectureIs, Ldg})
    if (Next.getIdentifierInfo()->getName().starts_with(F.Name) &&
        !Sources.getFilename(Sources.getExpansionLoc(Next.getLocation()))
             .ends_with(F.Header))
      P.TargetFunctions.insert(F.Name);
}

std::string scythe::findArchUse(const Pass &P, const Telltales &OfArch) {
  return calls(P, IfArchitectureIs) ? IfArchitectureIs.Name.str()
                                    : findUse(P, OfArch);
}

std::string scythe::findDeviceUse(const Pass &P) {
  if (P.hasNotes())
    return "its device passes";
  // Its macros were expanded for the host.
  if (P.readsPreprocessed())
    return "";
  if (!P.Compiler.getPreprocessorOpts().ImplicitPCHInclude.empty())
    return "a precompiled header";
  // Device code is marked by the library, by SYCL_EXTERNAL or by one of Clang's
  // attributes, and all their names show it. The pass itself looks for the
  // namespace, so that name alone tells nothing.
  const Preprocessor &PP = P.Compiler.getPreprocessor();
  for (const auto &Known : PP.getIdentifierTable())
    if (StringRef Name = Known.getKey();
        Known.getValue()->getBuiltinID() == 0 &&
        Known.getValue()->getTokenID() == tok::identifier &&
        Name.contains_insensitive("sycl") && Name != "sycl" && hasMet(PP, Name))
      return Name.str();
  return findUse(P, P.Options.OfDevice);
}

void scythe::requestPass(const Pass &P, const Telltales &Signs,
                         StringRef Reason) {
  if (!Reason.empty() && !Signs.RequestPath.empty())
    if (llvm::Error E = writeFile(Signs.RequestPath, Reason))
      P.error({}, toString(std::move(E)));
}

namespace {

class Requester : public PPCallbacks {
public:
  Requester(const Pass &P, const Telltales &Signs) : P(P), Signs(Signs) {}

protected:
  void request(StringRef Reason) {
    if (!std::exchange(HasAsked, true))
      requestPass(P, Signs, Reason);
  }

  const Pass &P;
  const Telltales &Signs;
  bool HasAsked = false;
};

class TestWatcher final : public Requester {
public:
  using Requester::Requester;

  void Defined(const Token &Name, const MacroDefinition &,
               SourceRange) override {
    notice(Name);
  }
  void Ifdef(SourceLocation, const Token &Name,
             const MacroDefinition &) override {
    notice(Name);
  }
  void Ifndef(SourceLocation, const Token &Name,
              const MacroDefinition &) override {
    notice(Name);
  }

private:
  void notice(const Token &Name) {
    if (StringRef Text = Name.getIdentifierInfo()->getName();
        Macros.contains(Text))
      request(Text);
  }

  llvm::StringSet<> Macros = {llvm::from_range, Signs.Macros};
};

class HeaderWatcher final : public Requester {
public:
  using Requester::Requester;

  void LexedFileChanged(FileID File, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind, FileID,
                        SourceLocation) override {
    if (HasAsked || Reason != LexedFileChangeReason::EnterFile)
      return;
    // Before the headers that precede the #include, which may be large.
    if (P.Compiler.getSourceManager().getBufferData(File).contains("/sycl.hpp"))
      request("<sycl/sycl.hpp>");
  }
};

class QueryWatcher final : public PPCallbacks {
public:
  explicit QueryWatcher(Preprocessor &PP) : PP(PP) {}

  void MacroExpands(const Token &Name, const MacroDefinition &Macro,
                    SourceRange, const MacroArgs *) override {
    if (!Macro.getMacroInfo()->isBuiltinMacro())
      return;
    StringRef Text = Name.getIdentifierInfo()->getName();
    if (Text.starts_with("__is_target_") ||
        (Text.ends_with("_builtin") &&
         asksForTargetBuiltin(Name.getLocation())))
      PP.getIdentifierInfo(TargetQuery);
  }

private:
  /// No callback tells the argument, which follows the query or a macro that
  /// led to it.
  bool asksForTargetBuiltin(SourceLocation Where) const {
    const SourceManager &Sources = PP.getSourceManager();
    auto [File, Offset] = Sources.getDecomposedSpellingLoc(Where);
    StringRef Call =
        Sources.getBufferData(File).substr(Offset).split(')').first;
    const IdentifierInfo *Argument =
        PP.getIdentifierInfo(Call.rsplit('(').second.trim());
    return PP.getBuiltinInfo().isTSBuiltin(Argument->getBuiltinID()) ||
           (Where.isMacroID() &&
            asksForTargetBuiltin(
                Sources.getImmediateExpansionRange(Where).getBegin()));
  }

  Preprocessor &PP;
};

} // namespace

void scythe::watchForTargetQueries(const Pass &P) {
  Preprocessor &PP = P.Compiler.getPreprocessor();
  if (PP.getLangOpts().SYCLIsDevice)
    PP.addPPCallbacks(std::make_unique<QueryWatcher>(PP));
}

void scythe::watchForTests(const Pass &P, const Telltales &Signs) {
  if (!Signs.RequestPath.empty())
    P.Compiler.getPreprocessor().addPPCallbacks(
        std::make_unique<TestWatcher>(P, Signs));
}

void scythe::watchForSYCLHeaders(const Pass &P) {
  if (!P.Options.OfDevice.RequestPath.empty() && !P.readsPreprocessed())
    P.Compiler.getPreprocessor().addPPCallbacks(
        std::make_unique<HeaderWatcher>(P, P.Options.OfDevice));
}
