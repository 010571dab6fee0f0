//===- LayoutSummary.cpp - What all passes must see alike in a kernel -----===//

#include "LayoutSummary.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/RecordLayout.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace clang;

namespace {

class Summarizer {
public:
  Summarizer(const ASTContext &Context, raw_ostream &OS)
      : Context(Context), OS(OS) {}

  void addMembers(const CXXRecordDecl &Class);

private:
  void addLambdasNamedBy(const DeclContext *Scope);
  void addLambdasNamedBy(ArrayRef<TemplateArgument> Arguments);

  const ASTContext &Context;
  raw_ostream &OS;
  llvm::SmallPtrSet<const CXXRecordDecl *, 16> LaidOut;
  llvm::SmallPtrSet<const DeclContext *, 16> Named;
};

} // namespace

void Summarizer::addLambdasNamedBy(ArrayRef<TemplateArgument> Arguments) {
  for (const TemplateArgument &Argument : Arguments) {
    if (Argument.getKind() == TemplateArgument::Pack)
      addLambdasNamedBy(Argument.pack_elements());
    else if (Argument.getKind() == TemplateArgument::Type)
      addLambdasNamedBy(
          Argument.getAsType().getNonReferenceType()->getAsCXXRecordDecl());
  }
}

void Summarizer::addLambdasNamedBy(const DeclContext *Scope) {
  for (; Scope && Named.insert(Scope).second; Scope = Scope->getParent()) {
    if (const auto *Class = dyn_cast<CXXRecordDecl>(Scope);
        Class && Class->isLambda())
      OS << " line "
         << Context.getSourceManager().getPresumedLineNumber(
                Class->getBeginLoc());
    if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(Scope))
      addLambdasNamedBy(Class->getTemplateArgs().asArray());
    if (const auto *F = dyn_cast<FunctionDecl>(Scope);
        F && F->getTemplateSpecializationArgs())
      addLambdasNamedBy(F->getTemplateSpecializationArgs()->asArray());
  }
}

void Summarizer::addMembers(const CXXRecordDecl &Class) {
  if (!LaidOut.insert(&Class).second)
    return;
  addLambdasNamedBy(&Class);
  if (Class.isLambda())
    for (const LambdaCapture &Capture : Class.captures())
      OS << ' '
         << (Capture.capturesVariable() ? Capture.getCapturedVar()->getName()
                                        : "this");

  const ASTRecordLayout &Layout = Context.getASTRecordLayout(&Class);
  OS << " size " << Layout.getSize().getQuantity();
  for (const CXXBaseSpecifier &Base : Class.bases())
    addMembers(*Base.getType()->getAsCXXRecordDecl());
  for (const FieldDecl *Field : Class.fields()) {
    OS << ' ' << Field->getName() << " at "
       << Layout.getFieldOffset(Field->getFieldIndex());
    if (const CXXRecordDecl *Member =
            Field->getType()->getBaseElementTypeUnsafe()->getAsCXXRecordDecl())
      addMembers(*Member);
  }
}

std::string scythe::summarizeLayout(const ASTContext &Context,
                                    const CXXRecordDecl &Object) {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  Summarizer(Context, OS).addMembers(Object);
  return Text;
}
