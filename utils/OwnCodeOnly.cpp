/// A plug-in for clang-tidy that hides the declarations of system headers from
/// its checks. They report nothing there, but a few walk all of it, which takes
/// most of the time.

#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/FrontendPluginRegistry.h"

using namespace clang;

namespace {

class NarrowTraversal : public ASTConsumer {
  void HandleTranslationUnit(ASTContext &Context) override {
    std::vector<Decl *> Own;
    // Those of a precompiled header stay unread.
    for (Decl *D : Context.getTranslationUnitDecl()->noload_decls())
      if (!Context.getSourceManager().isInSystemHeader(D->getLocation()))
        Own.push_back(D);
    Context.setTraversalScope(Own);
  }
};

class OwnCodeOnly : public PluginASTAction {
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &,
                                                 StringRef) override {
    return std::make_unique<NarrowTraversal>();
  }
  bool ParseArgs(const CompilerInstance &,
                 const std::vector<std::string> &) override {
    return true;
  }
  ActionType getActionType() override { return AddBeforeMainAction; }
};

} // namespace

static FrontendPluginRegistry::Add<OwnCodeOnly>
    Registration("own-code-only", "hide system headers from the checks");
