//===- ArchUse.cpp - Whether one pass serves several archs ----------------===//
//
// Code that cannot tell which arch it is compiled for is the same for all of
// them. System headers count too: CMake makes most libraries' headers that.
//
//===----------------------------------------------------------------------===//

#include "Pass.h"

#include "clang/AST/DeclTemplate.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;
using namespace scythe;

static bool usesMacro(const Preprocessor &PP, StringRef Name) {
  // Clang knows a name once it has met it outside skipped lines.
  auto Known = PP.getIdentifierTable().find(Name);
  if (Known == PP.getIdentifierTable().end())
    return false;
  // Unless it is still as the command line left it, nothing tells.
  const MacroDirective *Latest =
      PP.getLocalMacroDirectiveHistory(Known->getValue());
  if (!Latest || !isa<DefMacroDirective>(Latest) || Latest->getPrevious())
    return true;
  const MacroInfo &Macro = *Latest->getMacroInfo();
  return Macro.isUsed() ||
         !PP.getSourceManager().isInPredefinedFile(Macro.getDefinitionLoc());
}

/// The text, because __has_builtin leaves no other trace.
static bool mentions(const SourceManager &Sources, StringRef Word) {
  for (const auto &File :
       llvm::make_range(Sources.fileinfo_begin(), Sources.fileinfo_end()))
    if (File.second->getBufferDataIfLoaded().value_or("").contains(Word))
      return true;
  return false;
}

std::string scythe::findArchUse(const Pass &P) {
  const Preprocessor &PP = P.Compiler.getPreprocessor();
  for (const std::string &Name : P.Options.ArchMacros)
    if (usesMacro(PP, Name))
      return Name;
  for (const std::string &Start : P.Options.ArchBuiltins)
    if (mentions(PP.getSourceManager(), Start) ||
        StringRef(PP.getPredefines()).contains(Start))
      return Start;

  if (P.Compiler.hasASTContext())
    if (const auto *Query = dyn_cast_if_present<VarTemplateDecl>(
            P.lookUp("sycl::detail::target_architecture"));
        Query && !Query->specializations().empty())
      return "if_architecture_is";
  return "";
}
