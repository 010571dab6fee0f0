//===- KernelAttributes.cpp - SYCL's kernel attributes --------------------===//
//
// After a lambda's parameters, an attribute belongs to the function's type, and
// Clang takes no plug-in attribute there. So ours pose as type annotations.
// Templates do not instantiate those, so each is copied to the function as an
// ordinary annotation first.
//
//===----------------------------------------------------------------------===//

#include "Annotations.h"
#include "Pass.h"

#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/ParsedAttr.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaConsumer.h"
#include "clang/Sema/TemplateInstCallback.h"

using namespace clang;
using namespace scythe;

namespace {

/// An annotation's first argument must be a string. So after the name of one of
/// our attributes, this inserts a macro of sycl/detail/attributes.hpp that
/// rewrites the arguments. A macro with the attribute's own name would also
/// rewrite a user's function called device_has.
class AttributeWatcher {
public:
  explicit AttributeWatcher(Pass &P) : P(P) {}

  void operator()(const Token &Next) {
    const IdentifierInfo *Name =
        Next.isAnnotation() ? nullptr : Next.getIdentifierInfo();
    if (Name && (Previous == Scope || InUsingList))
      insertMacroFor(*Name, Next.getLocation());

    if (Next.is(tok::colon) && Previous == UsedNamespace)
      InUsingList = true;
    else if (Next.is(tok::r_square))
      InUsingList = false;

    if (Name && (Name->isStr("sycl") || Name->isStr("intel")))
      Previous = Previous == Using ? UsedNamespace : Namespace;
    else if (Next.is(tok::coloncolon) && Previous == Namespace)
      Previous = Scope;
    else
      Previous = Next.is(tok::kw_using) ? Using : Other;
  }

private:
  void insertMacroFor(const IdentifierInfo &Attribute, SourceLocation Where) {
    Preprocessor &PP = P.Compiler.getPreprocessor();
    SmallString<64> Name({"__scythe_attribute_", Attribute.getName()});
    IdentifierInfo *Macro = PP.getIdentifierInfo(Name);
    if (!PP.isMacroDefined(Macro))
      return;
    auto Inserted = std::make_unique<Token[]>(1);
    Inserted[0].startToken();
    PP.CreateString(Name, Inserted[0], Where, Where);
    Inserted[0].setKind(tok::identifier);
    Inserted[0].setIdentifierInfo(Macro);
    PP.EnterTokenStream(std::move(Inserted), 1, /*DisableMacroExpansion=*/false,
                        /*IsReinject=*/false);
    P.HasAttributes = true;
  }

  Pass &P;
  /// The last tokens: "sycl", "sycl ::", "using" or "using sycl".
  enum : uint8_t {
    Other,
    Namespace,
    Scope,
    Using,
    UsedNamespace
  } Previous = Other;
  /// Within [[using sycl: ...]].
  bool InUsingList = false;
};

class KernelAttributeInfo final : public ParsedAttrInfo {
public:
  KernelAttributeInfo() : ParsedAttrInfo(ParsedAttr::AT_AnnotateType) {
    // Without the bare spelling, Clang skips the arguments.
    static constexpr Spelling Names[] = {
        {ParsedAttr::AS_CXX11, "reqd_sub_group_size"},
        {ParsedAttr::AS_CXX11, "sycl::reqd_sub_group_size"},
        {ParsedAttr::AS_CXX11, "intel::reqd_sub_group_size"},
        {ParsedAttr::AS_CXX11, "reqd_work_group_size"},
        {ParsedAttr::AS_CXX11, "sycl::reqd_work_group_size"},
        {ParsedAttr::AS_CXX11, "work_group_size_hint"},
        {ParsedAttr::AS_CXX11, "sycl::work_group_size_hint"},
        {ParsedAttr::AS_CXX11, "kernel_args_restrict"},
        {ParsedAttr::AS_CXX11, "intel::kernel_args_restrict"},
        {ParsedAttr::AS_CXX11, "device_has"},
        {ParsedAttr::AS_CXX11, "sycl::device_has"}};
    Spellings = Names;
    NumArgs = 3;
    IsType = true;
  }

  /// For one that stands before a call operator's declaration.
  AttrHandling handleDeclAttribute(Sema &S, Decl *D,
                                   const ParsedAttr &Parsed) const override {
    if (Attr *A = S.CreateAnnotationAttr(Parsed))
      D->addAttr(A);
    return AttributeApplied;
  }
};

/// Clang parses the argument as a type, for the sake of OpenCL's attribute.
class VectorHintInfo final : public ParsedAttrInfo {
public:
  VectorHintInfo() : ParsedAttrInfo(ParsedAttr::IgnoredAttribute) {
    static constexpr Spelling Names[] = {
        {ParsedAttr::AS_CXX11, "vec_type_hint"},
        {ParsedAttr::AS_CXX11, "sycl::vec_type_hint"}};
    Spellings = Names;
    IsType = true;
  }
};

/// SYCL_EXTERNAL. Clang's own attribute would refuse a device_global, which
/// needs none.
class ExternalAttributeInfo final : public ParsedAttrInfo {
public:
  ExternalAttributeInfo() {
    static constexpr Spelling Names[] = {
        {ParsedAttr::AS_GNU, "scythe_external"}};
    Spellings = Names;
  }

  AttrHandling handleDeclAttribute(Sema &S, Decl *D,
                                   const ParsedAttr &Parsed) const override {
    if (isa<FunctionDecl>(D))
      D->addAttr(SYCLExternalAttr::Create(S.Context, Parsed.getRange()));
    return AttributeApplied;
  }
};

class AnnotationCopier final : public DynamicRecursiveASTVisitor {
public:
  bool VisitLambdaExpr(LambdaExpr *Lambda) override {
    for (Expr *Argument : copyAnnotations(*Lambda->getCallOperator()))
      if (Argument->containsUnexpandedParameterPack())
        mentionInBody(*Lambda, *Argument);
    return true;
  }

  bool VisitFunctionDecl(FunctionDecl *F) override {
    copyAnnotations(*F);
    return true;
  }

private:
  /// Returns the arguments of those that it copied.
  static SmallVector<Expr *> copyAnnotations(FunctionDecl &F) {
    SmallVector<Expr *> Arguments;
    if (!F.getTypeSourceInfo())
      return Arguments;
    TypeLoc Type = F.getTypeSourceInfo()->getTypeLoc();
    while (auto Attributed = Type.getAsAdjusted<AttributedTypeLoc>()) {
      Type = Attributed.getModifiedLoc();
      const auto *OnType = Attributed.getAttrAs<AnnotateTypeAttr>();
      // An instance has its pattern's copy, with the arguments substituted.
      auto IsItsCopy = [&](const AnnotateAttr *A) {
        return A->getLocation() == OnType->getLocation();
      };
      if (!OnType || OnType->getAnnotation() != AttributeAnnotation ||
          llvm::any_of(F.specific_attrs<AnnotateAttr>(), IsItsCopy))
        continue;
      F.addAttr(AnnotateAttr::CreateImplicit(
          F.getASTContext(), OnType->getAnnotation(), OnType->args_begin(),
          OnType->args_size(), OnType->getRange()));
      llvm::append_range(Arguments, OnType->args());
    }
    return Arguments;
  }

  /// Clang looks for the packs of an expansion in no attribute, and if it finds
  /// none, expands for ever.
  static void mentionInBody(LambdaExpr &Lambda, Expr &Argument) {
    ASTContext &Context = Lambda.getCallOperator()->getASTContext();
    Stmt *Body = Lambda.getBody();
    SourceLocation Where = Body->getBeginLoc();
    Stmt *Discarded = CStyleCastExpr::Create(
        Context, Context.VoidTy, VK_PRValue, CK_ToVoid, &Argument, nullptr, {},
        Context.getTrivialTypeSourceInfo(Context.VoidTy, Where), Where, Where);
    Stmt *Both = CompoundStmt::Create(Context, {Discarded, Body}, {}, Where,
                                      Body->getEndLoc());
    Lambda.getCallOperator()->setBody(Both);
    for (Stmt *&Child : Lambda.children())
      if (Child == Body)
        Child = Both;
  }
};

class AttributeConsumer final : public SemaConsumer {
public:
  explicit AttributeConsumer(const Pass &P) : P(P) {}

  void InitializeSema(Sema &S) override;

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (Decl *D : Group)
      copyAnnotationsIn(D);
    return true;
  }

  void copyAnnotationsIn(Decl *D) {
    // Most files have no attribute, and should not pay for the search.
    if (P.HasAttributes && D && Searched.insert(D).second)
      AnnotationCopier().TraverseDecl(D);
  }

private:
  const Pass &P;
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
  S.TemplateInstCallbacks.push_back(
      std::make_unique<InstantiationWatcher>(*this));
}

TokenWatcher scythe::watchForKernelAttributes(Pass &P) {
  // Not at start-up, since a file without -fsycl must not get them.
  static const ParsedAttrInfoRegistry::Add<KernelAttributeInfo> Registration(
      "scythe-kernel-attributes", "SYCL's kernel attributes");
  static const ParsedAttrInfoRegistry::Add<VectorHintInfo> HintRegistration(
      "scythe-vec-type-hint", "SYCL's vec_type_hint");
  static const ParsedAttrInfoRegistry::Add<ExternalAttributeInfo>
      ExternalRegistration("scythe-external", "SYCL_EXTERNAL");
  // There the macros have been expanded, and the watcher would see nothing.
  P.HasAttributes = P.readsPreprocessed();
  return AttributeWatcher(P);
}

std::unique_ptr<ASTConsumer> scythe::createKernelAttributeConsumer(Pass &P) {
  return std::make_unique<AttributeConsumer>(P);
}
