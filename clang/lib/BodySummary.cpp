//===- BodySummary.cpp - What all files must see alike in a kernel --------===//

#include "Annotations.h"
#include "Summaries.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/Expr.h"
#include "clang/Lex/Lexer.h"

#include <set>

using namespace clang;
using namespace scythe;

namespace {

class Canonicalizer final : public PrinterHelper {
public:
  explicit Canonicalizer(const ASTContext &Context) : Context(Context) {}

  bool handledStmt(Stmt *S, raw_ostream &OS) override {
    const auto *E = dyn_cast<Expr>(S);
    return E && (isIgnored(*E) || printConstant(*E, OS));
  }

private:
  /// Programs mix files built with and without NDEBUG, and reach one header by
  /// many paths. Neither makes another kernel.
  bool isIgnored(const Expr &E) const {
    if (!E.getBeginLoc().isMacroID())
      return false;
    StringRef Macro = Lexer::getImmediateMacroName(
        E.getBeginLoc(), Context.getSourceManager(), Context.getLangOpts());
    return Macro == "assert" || Macro == "__FILE__";
  }

  /// Each file may have its own constant of one name.
  bool printConstant(const Expr &E, raw_ostream &OS) const {
    Expr::EvalResult Result;
    if (!isa<DeclRefExpr>(E) || E.isInstantiationDependent() ||
        !E.getType()->isArithmeticType() ||
        !E.EvaluateAsRValue(Result, Context))
      return false;
    OS << Result.Val.getAsString(Context, E.getType());
    return true;
  }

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
  Canonicalizer Helper(F.getASTContext());
  Body->printPretty(OS, &Helper, Policy);

  std::set<std::pair<unsigned, uint64_t>> Attributes;
  for (StringRef Text : {AttributeAnnotation, PropertyAnnotation})
    for (const Annotation &A : annotationsOf(F, Text))
      Attributes.emplace(A.Kind, A.Code);
  for (auto [Kind, Code] : Attributes)
    OS << ' ' << Kind << '=' << Code;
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
