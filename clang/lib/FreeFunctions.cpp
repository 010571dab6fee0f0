//===- FreeFunctions.cpp - Free function kernels --------------------------===//
//
// A free function kernel is an ordinary kernel whose function object holds the
// arguments. The library makes one where it is launched, and this file makes
// one where the function is defined.
//
//===----------------------------------------------------------------------===//

#include "Annotations.h"
#include "Library.h"
#include "Pass.h"

#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/TemplateDeduction.h"

using namespace clang;
using namespace scythe;

/// Their codes are the kernel's dimensions, or 0 for a single task.
static SmallVector<Annotation> kernelProperties(const FunctionDecl &F) {
  SmallVector<Annotation> Properties = annotationsOf(F, PropertyAnnotation);
  llvm::erase_if(Properties, [](const Annotation &A) {
    return A.Kind != Annotation::FreeFunctionKernel;
  });
  return Properties;
}

/// Most files do not, and should not pay for the search.
static bool usesKernelProperty(const Pass &P) {
  const NamedDecl *Task =
      P.lookUp("sycl::ext::oneapi::experimental::single_task_kernel");
  const auto *Range = dyn_cast_if_present<VarTemplateDecl>(
      P.lookUp("sycl::ext::oneapi::experimental::nd_range_kernel"));
  return Task && Range &&
         (Task->isReferenced() || !Range->specializations().empty());
}

static void collectKernels(const DeclContext &Scope,
                           llvm::SetVector<FunctionDecl *> &Kernels) {
  auto Consider = [&](FunctionDecl *F) {
    if (F->hasAttr<AnnotateAttr>() && !kernelProperties(*F).empty())
      Kernels.insert(F->getCanonicalDecl());
  };
  for (Decl *D : Scope.decls()) {
    if (auto *F = dyn_cast<FunctionDecl>(D); F && !F->isDependentContext()) {
      Consider(F);
    } else if (auto *Functions = dyn_cast<FunctionTemplateDecl>(D)) {
      for (FunctionDecl *Instance : Functions->specializations())
        if (Instance->isDefined() || Instance->isUsed())
          Consider(Instance);
    } else if (auto *Classes = dyn_cast<ClassTemplateDecl>(D)) {
      // A template may befriend itself, so each is taken once.
      if (Classes->isFirstDecl())
        for (CXXRecordDecl *Instance : Classes->specializations())
          collectKernels(*Instance, Kernels);
    } else if (isa<NamespaceDecl, LinkageSpecDecl, ExportDecl, RecordDecl>(D) &&
               !cast<DeclContext>(D)->isDependentContext()) {
      collectKernels(*cast<DeclContext>(D), Kernels);
    }
  }
}

namespace {

class FreeFunctionConsumer final : public ASTConsumer {
public:
  explicit FreeFunctionConsumer(const Pass &P) : P(P) {}

  void HandleTagDeclDefinition(TagDecl *Class) override;
  void HandleTranslationUnit(ASTContext &Context) override;

private:
  bool check(const FunctionDecl &F) const;
  void instantiateKernel(FunctionDecl &F, FunctionTemplateDecl &Template) const;

  const Pass &P;
};

} // namespace

/// No expression can ask for a function's attributes.
void FreeFunctionConsumer::HandleTagDeclDefinition(TagDecl *Class) {
  const FunctionDecl *F = functionArgumentOf(*Class, "free_function_facts");
  if (!F)
    return;
  SmallVector<Annotation> Properties = kernelProperties(*F);
  if (!Properties.empty())
    answerInEnumerator(*Class, Properties[0].Code);
}

bool FreeFunctionConsumer::check(const FunctionDecl &F) const {
  bool IsValid = true;
  auto Refuse = [&](SourceLocation Where, const Twine &Problem) {
    P.error(Where, "free function kernel '" + F.getQualifiedNameAsString() +
                       "' " + Problem);
    IsValid = false;
  };

  if (F.isCXXInstanceMember())
    Refuse(F.getLocation(), "is a member function; make it static");
  if (!F.getReturnType()->isVoidType() && !F.getReturnType()->isUndeducedType())
    Refuse(F.getLocation(),
           "must return void; write the result through a pointer");
  if (F.isVariadic())
    Refuse(F.getLocation(), "cannot take '...'; list its parameters");
  for (const ParmVarDecl *Parameter : F.getMostRecentDecl()->parameters()) {
    if (Parameter->getType()->isReferenceType())
      Refuse(Parameter->getLocation(),
             "cannot take a reference; pass a copy or a USM pointer");
    if (Parameter->hasDefaultArg())
      Refuse(Parameter->getLocation(),
             "cannot have a default argument; pass the value at each launch");
  }

  SmallVector<Annotation> Properties = kernelProperties(F);
  if (!F.hasAttr<AnnotateAttr>())
    Refuse(F.getLocation(), "lacks the property on this, its first "
                            "declaration; repeat it here");
  else if (!llvm::all_equal(llvm::map_range(
               Properties, [](const Annotation &A) { return A.Code; })))
    Refuse(F.getLocation(), "is declared as two kinds of kernel; keep one "
                            "nd_range_kernel or single_task_kernel");
  return IsValid;
}

/// As if the source named Template<&F>.
void FreeFunctionConsumer::instantiateKernel(
    FunctionDecl &F, FunctionTemplateDecl &Template) const {
  Sema &S = P.Compiler.getSema();
  SourceLocation Where = F.getLocation();
  Expr *Function = S.BuildDeclRefExpr(&F, F.getType(), VK_LValue, Where);
  TemplateArgumentListInfo Arguments(Where, Where);
  Arguments.addArgument(
      {TemplateArgument(Function, /*IsCanonical=*/false), Function});
  sema::TemplateDeductionInfo Info(Where);
  FunctionDecl *Instance = nullptr;
  if (S.DeduceTemplateArguments(&Template, &Arguments, Instance, Info) !=
      TemplateDeductionResult::Success)
    return P.error(Where,
                   "cannot make a kernel of '" + F.getQualifiedNameAsString() +
                       "'; declare it in a namespace, or as a static member");
  // get_kernel_ids() can reach a kernel that nothing launches, so a link that
  // skips the link stage must fail on this one too.
  if (S.getLangOpts().SYCLIsHost) {
    Instance->addAttr(UsedAttr::CreateImplicit(S.Context));
    Instance->addAttr(RetainAttr::CreateImplicit(S.Context));
  }
  S.MarkFunctionReferenced(Where, Instance);
}

void FreeFunctionConsumer::HandleTranslationUnit(ASTContext &Context) {
  auto *Template = dyn_cast_if_present<FunctionTemplateDecl>(
      P.lookUp("sycl::detail::free_function_descriptor"));
  if (!Template || !usesKernelProperty(P))
    return;

  llvm::SetVector<FunctionDecl *> Kernels;
  collectKernels(*Context.getTranslationUnitDecl(), Kernels);
  for (FunctionDecl *F : Kernels)
    if (check(*F) && F->isDefined() &&
        !Context.getDiagnostics().hasErrorOccurred())
      instantiateKernel(*F, *Template);
  P.Compiler.getSema().PerformPendingInstantiations();
}

std::unique_ptr<ASTConsumer> scythe::createFreeFunctionConsumer(Pass &P) {
  return std::make_unique<FreeFunctionConsumer>(P);
}
