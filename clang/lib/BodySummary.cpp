//===- BodySummary.cpp - What all files must see alike in a kernel --------===//

#include "Annotations.h"
#include "Notes.h"
#include "Summaries.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/Expr.h"
#include "clang/Basic/CharInfo.h"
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
  bool isIgnored(const Expr &E) const {
    return variesBetweenFiles(E.getBeginLoc(), Context.getSourceManager(),
                              Context.getLangOpts());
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

/// Not the file's own, which varies with -std.
static PrintingPolicy fixedPolicy() {
  PrintingPolicy Policy((LangOptions()));
  Policy.adjustForCPlusPlus();
  Policy.AnonymousTagLocations = false;
  return Policy;
}

/// Clang prints the arguments of some attributes, such as an annotation's, as
/// their addresses. It prints no other number in hexadecimal, but for one with
/// a user's suffix.
static void printWithoutAddresses(const std::string &Text, raw_ostream &OS) {
  const char *Rest = Text.c_str();
  LangOptions Language;
  Lexer Words({}, Language, Rest, Rest, Rest + Text.size());
  for (Token Next; !Words.LexFromRawLexer(Next);) {
    if (Next.isNot(tok::numeric_constant))
      continue;
    StringRef Digits(Next.getLiteralData(), Next.getLength());
    if (Digits.consume_front("0x") && llvm::all_of(Digits, isHexDigit)) {
      OS.write(Rest, Digits.begin() - Rest);
      Rest = Digits.end();
    }
  }
  OS.write(Rest, Text.c_str() + Text.size() - Rest);
}

static void printBody(const FunctionDecl &F, raw_ostream &OS) {
  const FunctionDecl *Pattern = F.getTemplateInstantiationPattern();
  const Stmt *Body = (Pattern ? Pattern : &F)->getBody();
  if (!Body)
    return;
  Canonicalizer Helper(F.getASTContext());
  std::string Text;
  llvm::raw_string_ostream Statements(Text);
  Body->printPretty(Statements, &Helper, fixedPolicy());
  printWithoutAddresses(Text, OS);

  std::set<std::pair<unsigned, uint64_t>> Attributes;
  for (StringRef Name : {AttributeAnnotation, PropertyAnnotation})
    for (const Annotation &A : annotationsOf(F, Name))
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

/// Only the host makes, assigns and destroys a function object.
static bool isForHost(const FunctionDecl &F) {
  return isa<CXXConstructorDecl, CXXDestructorDecl>(F) ||
         F.getOverloadedOperator() == OO_Equal;
}

/// A nested class stands for its bases and members.
static void collectMembers(const CXXRecordDecl &Class, bool IsNested,
                           std::vector<const NamedDecl *> &Members,
                           raw_ostream &OS) {
  for (const CXXBaseSpecifier &Base : Class.bases())
    Base.getType().print(OS, fixedPolicy(), ":");
  for (const Decl *Each : Class.decls()) {
    const auto *Member = dyn_cast<NamedDecl>(Each);
    if (const auto *Template = dyn_cast<TemplateDecl>(Each))
      Member = Template->getTemplatedDecl();
    if (!Member || Member->isImplicit())
      continue;
    const auto *F = dyn_cast<FunctionDecl>(Member);
    if (const auto *Nested = dyn_cast<CXXRecordDecl>(Member)) {
      if (Nested->isThisDeclarationADefinition())
        collectMembers(*Nested, /*IsNested=*/true, Members, OS);
    } else if (!F || (F->isUserProvided() && (IsNested || !isForHost(*F)))) {
      Members.push_back(Member);
    }
  }
}

static bool hasWord(StringRef Text, StringRef Word) {
  for (; !Text.empty(); Text = Text.drop_front()) {
    StringRef Next =
        Text.take_while([](char C) { return isAsciiIdentifierContinue(C); });
    if (Next == Word)
      return true;
    Text = Text.drop_front(std::min(Next.size(), Text.size() - 1));
  }
  return false;
}

/// By its name, which serves in a template too. Operators, data and enumerators
/// take effect without that.
static bool mayBeUsed(const NamedDecl &Member, StringRef Text) {
  return !Member.getIdentifier() || isa<FieldDecl, EnumDecl>(Member) ||
         hasWord(Text, Member.getName());
}

static void printMember(const NamedDecl &Member, raw_ostream &OS) {
  const auto *F = dyn_cast<FunctionDecl>(&Member);
  PrintingPolicy Policy = fixedPolicy();
  Policy.TerseOutput = F != nullptr;
  // No attributes: Clang prints an annotation's arguments as their addresses.
  Policy.PolishForDeclaration = true;
  Member.print(OS, Policy);
  OS << ';';
  if (F && F->doesThisDeclarationHaveABody())
    printBody(*F, OS);
}

std::string scythe::summarizeMembers(const KernelEntry &Kernel) {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  const CXXRecordDecl &Object = Kernel.functionObject();
  if (Object.isLambda()) {
    for (const LambdaCapture &Capture : Object.captures())
      if (Capture.capturesVariable())
        OS << Capture.getCapturedVar()->getName() << ',';
    for (const FieldDecl *Field : Object.fields())
      Field->getType().getCanonicalType().print(OS, fixedPolicy(), ";");
    return Text;
  }

  const CXXRecordDecl *Pattern = Object.getTemplateInstantiationPattern();
  std::vector<const NamedDecl *> Unused;
  collectMembers(Pattern ? *Pattern : Object, /*IsNested=*/false, Unused, OS);
  for (size_t Before = 0;
       std::exchange(Before, Unused.size()) != Unused.size();)
    for (const NamedDecl *Member : std::exchange(Unused, {}))
      mayBeUsed(*Member, Text) ? printMember(*Member, OS)
                               : Unused.push_back(Member);
  return Text;
}
