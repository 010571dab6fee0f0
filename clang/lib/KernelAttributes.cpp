//===- KernelAttributes.cpp - SYCL's kernel attributes --------------------===//
//
// After a lambda's parameters, an attribute belongs to the function's type, and
// Clang takes no plug-in attribute there. So ours pose as type annotations.
// Templates do not instantiate those, and the IR does not show them, so each is
// copied to the function as an ordinary annotation before either happens.
//
//===----------------------------------------------------------------------===//

#include "Consumers.h"

#include "scythe/IR/Kernel.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/ParsedAttr.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaConsumer.h"
#include "clang/Sema/TemplateInstCallback.h"

using namespace clang;
using namespace scythe;

/// Also the name of a macro in sycl/detail/attributes.hpp.
static constexpr const char *AttributeName = "reqd_sub_group_size";

namespace {

class KernelAttributeInfo final : public ParsedAttrInfo {
public:
  KernelAttributeInfo() : ParsedAttrInfo(ParsedAttr::AT_AnnotateType) {
    // Without the bare spelling, Clang skips the arguments.
    static constexpr Spelling Names[] = {
        {ParsedAttr::AS_CXX11, "sycl::reqd_sub_group_size"},
        {ParsedAttr::AS_CXX11, "intel::reqd_sub_group_size"},
        {ParsedAttr::AS_CXX11, AttributeName}};
    Spellings = Names;
    NumArgs = 2;
    IsType = true;
  }

  /// For one that stands before a call operator's declaration.
  AttrHandling handleDeclAttribute(Sema &S, Decl *D,
                                   const ParsedAttr &Parsed) const override {
    if (S.getLangOpts().SYCLIsDevice)
      if (Attr *Annotation = S.CreateAnnotationAttr(Parsed))
        D->addAttr(Annotation);
    return AttributeApplied;
  }
};

class AnnotationCopier final : public DynamicRecursiveASTVisitor {
public:
  bool VisitLambdaExpr(LambdaExpr *Lambda) override {
    return VisitFunctionDecl(Lambda->getCallOperator());
  }

  bool VisitFunctionDecl(FunctionDecl *F) override {
    auto IsOurs = [](const auto *Annotation) {
      return Annotation->getAnnotation() == SubGroupSizeAnnotation;
    };
    if (!F->getTypeSourceInfo() ||
        llvm::any_of(F->specific_attrs<AnnotateAttr>(), IsOurs))
      return true;

    TypeLoc Type = F->getTypeSourceInfo()->getTypeLoc();
    while (auto Attributed = Type.getAsAdjusted<AttributedTypeLoc>()) {
      if (const auto *OnType = Attributed.getAttrAs<AnnotateTypeAttr>();
          OnType && IsOurs(OnType))
        F->addAttr(AnnotateAttr::CreateImplicit(
            F->getASTContext(), OnType->getAnnotation(), OnType->args_begin(),
            OnType->args_size(), OnType->getRange()));
      Type = Attributed.getModifiedLoc();
    }
    return true;
  }
};

class AttributeConsumer final : public SemaConsumer {
public:
  void InitializeSema(Sema &S) override;

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (Decl *D : Group)
      copyAnnotationsIn(D);
    return true;
  }

  void copyAnnotationsIn(Decl *D) {
    // Most files never use the attribute, and should not pay for the search.
    const MacroInfo *Macro = PP->getMacroInfo(MacroName);
    if (Macro && Macro->isUsed() && D && Searched.insert(D).second)
      AnnotationCopier().TraverseDecl(D);
  }

private:
  const Preprocessor *PP = nullptr;
  const IdentifierInfo *MacroName = nullptr;
  llvm::DenseSet<const Decl *> Searched;
};

/// A template can be instantiated before its top-level declaration is complete.
class InstantiationWatcher final : public TemplateInstantiationCallback {
public:
  explicit InstantiationWatcher(AttributeConsumer &Consumer)
      : Consumer(Consumer) {}

  void initialize(const Sema &) override {}
  void finalize(const Sema &) override {}
  void atTemplateEnd(const Sema &,
                     const Sema::CodeSynthesisContext &) override {}

  void atTemplateBegin(const Sema &,
                       const Sema::CodeSynthesisContext &Context) override {
    if (Context.Kind == Sema::CodeSynthesisContext::Memoization)
      return;
    Decl *D = Context.Entity;
    if (auto *F = dyn_cast_if_present<FunctionDecl>(D))
      Consumer.copyAnnotationsIn(F->getTemplateInstantiationPattern());
    else if (auto *Class = dyn_cast_if_present<CXXRecordDecl>(D))
      Consumer.copyAnnotationsIn(Class->getTemplateInstantiationPattern());
    else if (isa_and_present<FunctionTemplateDecl>(D))
      Consumer.copyAnnotationsIn(D);
  }

private:
  AttributeConsumer &Consumer;
};

} // namespace

void AttributeConsumer::InitializeSema(Sema &S) {
  PP = &S.getPreprocessor();
  MacroName = PP->getIdentifierInfo(AttributeName);
  S.TemplateInstCallbacks.push_back(
      std::make_unique<InstantiationWatcher>(*this));
}

static const ParsedAttrInfoRegistry::Add<KernelAttributeInfo>
    Registration("scythe-kernel-attributes", "SYCL's kernel attributes");

std::unique_ptr<ASTConsumer> scythe::createKernelAttributeConsumer() {
  return std::make_unique<AttributeConsumer>();
}
