//===- DeviceGlobals.cpp - Find a file's device_globals -------------------===//
//
// The link stage refers to the host's object of each one that a kernel uses.
// One with internal linkage gets an alias for that, with the file's hash in its
// name.
//
//===----------------------------------------------------------------------===//

#include "Library.h"
#include "Pass.h"

#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/Mangle.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;
using namespace scythe;

namespace {

class DeviceGlobalConsumer final : public ASTConsumer {
public:
  explicit DeviceGlobalConsumer(Pass &P) : P(P) {}

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (Decl *D : Group)
      collect(*D);
    return true;
  }
  /// Instances of variable templates come here too.
  void HandleCXXStaticMemberVarInstantiation(VarDecl *D) override {
    collect(*D);
  }
  void HandleTranslationUnit(ASTContext &Context) override;

private:
  void collect(Decl &D);
  void defineAlias(const VarDecl &Variable, StringRef Symbol, StringRef Alias);

  Pass &P;
  llvm::SetVector<VarDecl *> Found;
};

} // namespace

void DeviceGlobalConsumer::collect(Decl &D) {
  if (auto *Variable = dyn_cast<VarDecl>(&D)) {
    if (isDeviceGlobal(*Variable) && !Variable->isTemplated())
      Found.insert(Variable->getCanonicalDecl());
  } else if (isa<NamespaceDecl, LinkageSpecDecl, ExportDecl, CXXRecordDecl>(
                 D)) {
    for (Decl *Member : cast<DeclContext>(D).noload_decls())
      collect(*Member);
  }
}

void DeviceGlobalConsumer::defineAlias(const VarDecl &Variable,
                                       StringRef Symbol, StringRef Alias) {
  ASTContext &Context = Variable.getASTContext();
  VarDecl *D = declareHiddenVariable(Context, Alias, Context.CharTy,
                                     Variable.getLocation());
  D->addAttr(AliasAttr::CreateImplicit(Context, Symbol));
  P.Compiler.getASTConsumer().HandleTopLevelDecl(DeclGroupRef(D));
}

void DeviceGlobalConsumer::HandleTranslationUnit(ASTContext &Context) {
  if (Found.empty() || Context.getDiagnostics().hasErrorOccurred())
    return;
  for (VarDecl *Variable : Found)
    if (VarDecl *Definition = Variable->getDefinition())
      P.DeviceGlobals.push_back(Definition);
  if (Context.getLangOpts().SYCLIsDevice)
    return;

  std::unique_ptr<MangleContext> Mangler(Context.createMangleContext());
  std::string Prefix = "__scythe_global_" + P.hashFile() + "_";
  for (const VarDecl *Variable : P.DeviceGlobals) {
    if (Variable->isExternallyVisible())
      continue;
    std::string Symbol;
    llvm::raw_string_ostream OS(Symbol);
    if (Mangler->shouldMangleDeclName(Variable))
      Mangler->mangleName(Variable, OS);
    else
      OS << Variable->getName();
    std::string Alias = Prefix + std::to_string(P.Report.Aliases.size());
    defineAlias(*Variable, Symbol, Alias);
    P.Report.Aliases[Symbol] = Alias;
  }
}

std::unique_ptr<ASTConsumer> scythe::createDeviceGlobalConsumer(Pass &P) {
  return std::make_unique<DeviceGlobalConsumer>(P);
}
