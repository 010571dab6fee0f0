//===- Library.cpp - What the front end knows of SYCL's headers -----------===//

#include "Library.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/Mangle.h"

using namespace clang;
using namespace scythe;

static bool isNamed(const NamedDecl &D, StringRef Namespace, StringRef Name) {
  const auto *Scope = dyn_cast<NamespaceDecl>(D.getDeclContext());
  return D.getIdentifier() && D.getName() == Name && Scope &&
         Scope->getQualifiedNameAsString() == Namespace;
}

bool scythe::isLibraryEntity(const NamedDecl &D, StringRef Name) {
  return isNamed(D, "sycl::detail", Name);
}

static bool isExtensionClass(QualType Type, StringRef Name) {
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  return Class && isNamed(*Class, "sycl::ext::oneapi::experimental", Name);
}

bool scythe::isDeviceGlobal(const VarDecl &Variable) {
  return isExtensionClass(Variable.getType(), "device_global");
}

bool scythe::isWorkGroupStatic(const VarDecl &Variable) {
  return isExtensionClass(
      Variable.getASTContext().getBaseElementType(Variable.getType()),
      "work_group_static");
}

bool scythe::isLocalAccessor(const CXXRecordDecl &Class) {
  return !Class.forallBases([](const CXXRecordDecl *Base) {
    return !isLibraryEntity(*Base, "local_view");
  });
}

const FunctionDecl *scythe::functionArgumentOf(const NamedDecl &Class,
                                               StringRef Template) {
  const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(&Class);
  if (!Instance || !isLibraryEntity(Class, Template))
    return nullptr;
  const TemplateArgument &Pointer = Instance->getTemplateArgs()[0];
  return Pointer.getKind() == TemplateArgument::Declaration
             ? dyn_cast<FunctionDecl>(Pointer.getAsDecl())
             : nullptr;
}

void scythe::answerInEnumerator(TagDecl &Class, uint64_t Value) {
  ASTContext &Context = Class.getASTContext();
  for (Decl *Member : Class.decls())
    if (auto *Enumeration = dyn_cast<EnumDecl>(Member))
      Enumeration->enumerator_begin()->setInitVal(
          Context, Context.MakeIntValue(Value, Enumeration->getIntegerType()));
}

VarDecl *scythe::declareHiddenVariable(ASTContext &Context, StringRef Symbol,
                                       QualType Type, SourceLocation Where) {
  auto *D =
      VarDecl::Create(Context, Context.getTranslationUnitDecl(), Where, Where,
                      &Context.Idents.get(Symbol), Type, nullptr, SC_Extern);
  D->addAttr(VisibilityAttr::CreateImplicit(Context, VisibilityAttr::Hidden));
  D->addAttr(AsmLabelAttr::CreateImplicit(Context, Symbol));
  return D;
}

std::string scythe::mangle(ASTContext &Context, QualType Type) {
  std::string Name;
  llvm::raw_string_ostream OS(Name);
  std::unique_ptr<MangleContext>(
      ItaniumMangleContext::create(Context, Context.getDiagnostics()))
      ->mangleCanonicalTypeName(Type, OS);
  return Name;
}
