//===- BodySummary.cpp - What all files must see alike in a kernel --------===//

#include "Summaries.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/Stmt.h"
#include "clang/Lex/Lexer.h"

using namespace clang;
using namespace scythe;

namespace {

/// Programs mix files built with and without NDEBUG, and reach one header by
/// many paths. Neither makes another kernel.
class IgnoreAssertions final : public PrinterHelper {
public:
  explicit IgnoreAssertions(const ASTContext &Context) : Context(Context) {}

  bool handledStmt(Stmt *S, raw_ostream &) override {
    SourceLocation Where = S->getBeginLoc();
    if (!isa<Expr>(S) || !Where.isMacroID())
      return false;
    StringRef Macro = Lexer::getImmediateMacroName(
        Where, Context.getSourceManager(), Context.getLangOpts());
    return Macro == "assert" || Macro == "__FILE__";
  }

private:
  const ASTContext &Context;
};

} // namespace

static void printBody(const FunctionDecl &F, raw_ostream &OS) {
  const FunctionDecl *Pattern = F.getTemplateInstantiationPattern();
  const Stmt *Body = (Pattern ? Pattern : &F)->getBody();
  if (!Body)
    return;
  // Not the file's own, which varies with -std.
  PrintingPolicy Policy((LangOptions()));
  Policy.adjustForCPlusPlus();
  Policy.AnonymousTagLocations = false;
  IgnoreAssertions Helper(F.getASTContext());
  Body->printPretty(OS, &Helper, Policy);
}

std::string scythe::summarizeBody(const KernelEntry &Kernel) {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  if (const FunctionDecl *F = Kernel.freeFunction()) {
    printBody(*F, OS);
    return Text;
  }

  const CXXRecordDecl &Object = Kernel.functionObject();
  for (const NamedDecl *Operator : Object.lookup(
           Object.getASTContext().DeclarationNames.getCXXOperatorName(OO_Call)))
    if (const FunctionDecl *F = Operator->getUnderlyingDecl()->getAsFunction())
      printBody(*F, OS);
  return Text;
}
