//===- SpecializationConstants.cpp - Give each constant a key -------------===//
//
// The host sets a specialization constant under a key, and the kernel looks for
// that key. The library asks for it through an enumerator.
//
//===----------------------------------------------------------------------===//

#include "Library.h"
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

/// The source file that includes \p Where. Under -save-temps each pass has an
/// input of its own, and only the line markers agree.
static StringRef outermostFile(const SourceManager &Sources,
                               SourceLocation Where) {
  PresumedLoc Place = Sources.getPresumedLoc(Where);
  while (Place.getIncludeLoc().isValid())
    Place = Sources.getPresumedLoc(Place.getIncludeLoc());
  return Place.getFilename();
}

void ConstantConsumer::HandleTagDeclDefinition(TagDecl *Class) {
  const auto *Facts = dyn_cast<ClassTemplateSpecializationDecl>(Class);
  if (!Facts || !isLibraryEntity(*Class, "constant_facts"))
    return;
  ASTContext &Context = Class->getASTContext();
  std::string Name = mangle(Context, Context.getCanonicalTagType(Class));
  // Another file may have another variable with the same spelling.
  const TemplateArgument &Id = Facts->getTemplateArgs()[0];
  if (!Class->isExternallyVisible() &&
      Id.getKind() == TemplateArgument::Declaration)
    Name += P.mappedPath(outermostFile(Context.getSourceManager(),
                                       Id.getAsDecl()->getLocation()));
  // 0 ends a table of constants.
  answerInEnumerator(*Class, llvm::xxh3_64bits(Name) | 1);
}

std::unique_ptr<ASTConsumer> scythe::createConstantConsumer(Pass &P) {
  return std::make_unique<ConstantConsumer>(P);
}
