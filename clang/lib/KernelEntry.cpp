//===- KernelEntry.cpp - A kernel in the AST ------------------------------===//

#include "KernelEntry.h"

#include "Library.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;
using namespace scythe;

std::optional<KernelEntry> KernelEntry::of(const FunctionDecl &EntryPoint) {
  const auto *Class =
      dyn_cast<ClassTemplateSpecializationDecl>(EntryPoint.getParent());
  if (!Class || !isLibraryEntity(*Class, "kernel_entry"))
    return std::nullopt;
  return KernelEntry(*Class);
}

QualType KernelEntry::name() const {
  return Class->getTemplateArgs()[0].getAsType();
}

QualType KernelEntry::body() const {
  return Class->getTemplateArgs()[1].getAsType();
}

QualType KernelEntry::nameOrFunctionObject() const {
  return isUnnamed() ? QualType(Class->getASTContext().getCanonicalTagType(
                           &functionObject()))
                     : name();
}

KernelKind KernelEntry::kind() const {
  return static_cast<KernelKind>(
      Class->getTemplateArgs()[2].getAsIntegral().getZExtValue());
}

unsigned KernelEntry::dimensions() const {
  return Class->getTemplateArgs()[3].getAsIntegral().getZExtValue();
}

bool KernelEntry::isUnnamed() const {
  const CXXRecordDecl *Name = name()->getAsCXXRecordDecl();
  return Name && isLibraryEntity(*Name, "unnamed_kernel");
}

bool KernelEntry::isLocalToFile() const {
  return !Class->isExternallyVisible();
}

bool KernelEntry::hasSharedName() const {
  return isExternallyVisible((isUnnamed() ? body() : name())->getLinkage());
}

const CXXRecordDecl &KernelEntry::functionObject() const {
  const CXXRecordDecl *Body = body()->getAsCXXRecordDecl();
  const CXXRecordDecl *First =
      Body->field_empty()
          ? nullptr
          : Body->field_begin()->getType()->getAsCXXRecordDecl();
  if (First && isLibraryEntity(*First, "with_handler"))
    First = std::next(First->field_begin())->getType()->getAsCXXRecordDecl();
  return First ? *First : *Body;
}

const FunctionDecl *KernelEntry::freeFunction() const {
  const FunctionDecl *F =
      functionArgumentOf(*body()->getAsCXXRecordDecl(), "free_function_body");
  return F && F->isDefined() ? F->getDefinition() : F;
}

SourceRange KernelEntry::source() const {
  if (const FunctionDecl *F = freeFunction())
    return {F->getLocation(), F->getEndLoc()};
  const CXXRecordDecl &Object = functionObject();
  if (Object.isLambda())
    return {Object.getBeginLoc(), Object.getLambdaCallOperator()->getEndLoc()};
  const CXXRecordDecl *Pattern = Object.getTemplateInstantiationPattern();
  return (Pattern ? Pattern : &Object)->getSourceRange();
}

Stmt *KernelEntry::launchSite() const {
  for (const CXXMethodDecl *Method : Class->methods())
    if (Method->getIdentifier() && Method->getName() == "get")
      return Method->getBody();
  return nullptr;
}
