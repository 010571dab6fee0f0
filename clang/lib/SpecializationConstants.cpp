//===- SpecializationConstants.cpp - Give each constant a key -------------===//
//
// The host sets a specialization constant under a key, and the kernel looks for
// that key. The library asks for it through an enumerator.
//
//===----------------------------------------------------------------------===//

#include "Pass.h"

#include "clang/AST/ASTConsumer.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/Support/xxhash.h"

using namespace clang;
using namespace scythe;

namespace {

class ConstantConsumer final : public ASTConsumer {
public:
  explicit ConstantConsumer(const Pass &P) : P(P) {}

  void HandleTagDeclDefinition(TagDecl *Class) override;

private:
  const Pass &P;
};

} // namespace

void ConstantConsumer::HandleTagDeclDefinition(TagDecl *Class) {
  if (!isa<ClassTemplateSpecializationDecl>(Class) ||
      !isLibraryEntity(*Class, "constant_facts"))
    return;
  ASTContext &Context = Class->getASTContext();
  std::string Name = mangle(Context, Context.getCanonicalTagType(Class));
  // Another file may have another variable with the same spelling.
  if (!Class->isExternallyVisible())
    Name += P.mappedPath(P.Compiler.getFrontendOpts().Inputs[0].getFile());
  // 0 ends a table of constants.
  uint64_t Key = llvm::xxh3_64bits(Name) | 1;
  for (Decl *Member : Class->decls())
    if (auto *Enumeration = dyn_cast<EnumDecl>(Member))
      Enumeration->enumerator_begin()->setInitVal(
          Context, Context.MakeIntValue(Key, Enumeration->getIntegerType()));
}

std::unique_ptr<ASTConsumer> scythe::createConstantConsumer(Pass &P) {
  return std::make_unique<ConstantConsumer>(P);
}
