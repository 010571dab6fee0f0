//===- CaptureChecks.cpp - What a kernel may take along -------------------===//
//
// The runtime copies a kernel's function object to the device as bytes.
//
//===----------------------------------------------------------------------===//

#include "Pass.h"

#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Sema/Lookup.h"
#include "clang/Sema/Sema.h"

using namespace clang;
using namespace scythe;

namespace {

class CaptureChecker {
public:
  CaptureChecker(const Pass &P, SourceLocation Kernel, StringRef DisplayName)
      : P(P), Kernel(Kernel), DisplayName(DisplayName) {}

  /// A capture, a parameter or a member of a functor.
  struct Value {
    std::string Name;
    SourceLocation Where;
  };

  void check(QualType Type, const Value &Whole);

private:
  void checkLambda(const CXXRecordDecl &Lambda, const Value &Whole);
  void checkClass(const CXXRecordDecl &Class, const Value &Whole);
  bool isDeclaredCopyable(QualType Type) const;
  bool isUsers(SourceLocation Where) const;
  void refuse(const Value &What, const Twine &Problem) const;

  const Pass &P;
  SourceLocation Kernel;
  StringRef DisplayName;
};

} // namespace

bool CaptureChecker::isUsers(SourceLocation Where) const {
  return Where.isValid() &&
         !P.Compiler.getSourceManager().isInSystemHeader(Where);
}

void CaptureChecker::refuse(const Value &What, const Twine &Problem) const {
  P.error(What.Where, "kernel '" + DisplayName + "' " + Problem);
  if (P.lineOf(What.Where).str() != P.lineOf(Kernel).str())
    P.note(Kernel, "kernel '" + DisplayName + "' is here");
}

/// Whether a specialisation of sycl::is_device_copyable says that \p Type is.
bool CaptureChecker::isDeclaredCopyable(QualType Type) const {
  auto *Trait = dyn_cast_if_present<ClassTemplateDecl>(
      P.lookUp("sycl::is_device_copyable"));
  if (!Trait)
    return false;
  Sema &S = P.Compiler.getSema();
  TemplateArgumentListInfo Arguments(Kernel, Kernel);
  Arguments.addArgument(S.getTrivialTemplateArgumentLoc(
      TemplateArgument(Type.getUnqualifiedType()), {}, Kernel));
  QualType Instance =
      S.CheckTemplateIdType(ElaboratedTypeKeyword::None, TemplateName(Trait),
                            Kernel, Arguments, nullptr, false);
  if (Instance.isNull() || !S.isCompleteType(Kernel, Instance))
    return false;

  // The template itself only repeats what the language says.
  auto *Class =
      cast<ClassTemplateSpecializationDecl>(Instance->getAsCXXRecordDecl());
  if (!Class->isExplicitSpecialization() &&
      isa<ClassTemplateDecl *>(Class->getSpecializedTemplateOrPartial()))
    return false;

  LookupResult Found(S, &S.Context.Idents.get("value"), Kernel,
                     Sema::LookupOrdinaryName);
  S.LookupQualifiedName(Found, Class);
  ExprResult Answer =
      Found.isSingleResult()
          ? S.BuildDeclarationNameExpr(CXXScopeSpec(), Found, false)
          : ExprError();
  bool IsCopyable = false;
  return Answer.isUsable() &&
         Answer.get()->EvaluateAsBooleanCondition(IsCopyable, S.Context) &&
         IsCopyable;
}

void CaptureChecker::checkLambda(const CXXRecordDecl &Lambda,
                                 const Value &Whole) {
  for (auto [Capture, Field] : llvm::zip(Lambda.captures(), Lambda.fields())) {
    Value Part = {
        Capture.capturesVariable() ? Capture.getCapturedVar()->getNameAsString()
                                   : "*this",
        isUsers(Capture.getLocation()) ? Capture.getLocation() : Whole.Where};
    if (Capture.getCaptureKind() == LCK_This)
      refuse(Part, "captures 'this', which points to the host's object; copy "
                   "the members that it needs to local variables, or capture "
                   "*this");
    else if (Capture.getCaptureKind() == LCK_ByRef)
      refuse(Part, "captures '" + Part.Name +
                       "' by reference, which points to the host's variable; "
                       "capture by value, with [=]");
    else
      check(Field->getType(), Part);
  }
}

void CaptureChecker::checkClass(const CXXRecordDecl &Class,
                                const Value &Whole) {
  QualType Type = Class.getASTContext().getCanonicalTagType(&Class);
  auto IsReference = [](const FieldDecl *Field) {
    return Field->getType()->isReferenceType();
  };
  bool IsInDoubt = !Class.hasTrivialDestructor() ||
                   Class.hasNonTrivialCopyConstructor() ||
                   llvm::any_of(Class.fields(), IsReference);
  if (IsInDoubt && isDeclaredCopyable(Type))
    return;

  // A class with no copying of its own is as copyable as its parts are.
  auto IsOwn = [](const CXXConstructorDecl *C) {
    return C->isCopyConstructor() && C->isUserProvided();
  };
  const CXXDestructorDecl *Destructor = Class.getDestructor();
  if (Class.isDynamicClass() || llvm::any_of(Class.ctors(), IsOwn) ||
      (Destructor && Destructor->isUserProvided())) {
    std::string TypeName =
        Type.getAsString(Class.getASTContext().getPrintingPolicy());
    refuse(Whole,
           (Whole.Name.empty() ? "has the type '"
                               : "takes '" + Whole.Name + "' of type '") +
               TypeName +
               "', which is not device copyable; pass its data through "
               "a USM pointer or a buffer or, if a copy of its bytes is "
               "enough, specialise sycl::is_device_copyable");
    return;
  }

  for (const CXXBaseSpecifier &Base : Class.bases())
    check(Base.getType(), Whole);
  for (const FieldDecl *Field : Class.fields()) {
    Value Part = Whole;
    if (isUsers(Field->getLocation()))
      Part =
          Whole.Name.empty()
              ? Value{Field->getNameAsString(), Field->getLocation()}
              : Value{Whole.Name + "." + Field->getNameAsString(), Whole.Where};
    check(Field->getType(), Part);
  }
}

void CaptureChecker::check(QualType Type, const Value &Whole) {
  if (Type->isReferenceType())
    return refuse(Whole, "takes the reference '" + Whole.Name +
                             "', which points to the host's variable; hold a "
                             "copy or a USM pointer");
  const CXXRecordDecl *Class =
      Type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (Class && Class->isLambda())
    checkLambda(*Class, Whole);
  else if (Class)
    checkClass(*Class, Whole);
}

void scythe::checkCaptures(const Pass &P, const KernelEntry &Kernel,
                           StringRef DisplayName) {
  SourceLocation Where = Kernel.source().getBegin();
  CaptureChecker Checker(P, Where, DisplayName);
  if (const FunctionDecl *F = Kernel.freeFunction()) {
    for (const ParmVarDecl *Parameter : F->parameters())
      Checker.check(Parameter->getType(),
                    {Parameter->getNameAsString(), Parameter->getLocation()});
    return;
  }
  for (const FieldDecl *Field : Kernel.body()->getAsCXXRecordDecl()->fields())
    Checker.check(Field->getType(), {"", Where});
}
