//===- DeclQueue.cpp - What Sema gives the code generator -----------------===//

#include "DeclQueue.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/DeclGroup.h"
#include "clang/Basic/SourceManager.h"

#include <map>

using namespace clang;
using namespace scythe;

static bool isInSystemHeader(const Decl &D) {
  return D.getASTContext().getSourceManager().isInSystemHeader(D.getLocation());
}

void DeclQueue::add(Event Next) {
  Events.push_back(Next);
  if (Current)
    Next.Deliver(*Current, Next.Subject);
}

template <auto Handler, typename DeclType>
void DeclQueue::add(DeclType *D) {
  add({[](ASTConsumer &Generator, Decl *Subject) {
         (Generator.*Handler)(cast<DeclType>(Subject));
       },
       D});
}

/// A system header's declarations are taken as a precompiled header gives them:
/// one by one, and without those that would only add names to the debug
/// information.
void DeclQueue::addTopLevel(Decl *D) {
  bool IsScope = isa<NamespaceDecl, LinkageSpecDecl>(D);
  if (!(IsScope ||
        isa<BaseUsingDecl, UsingDirectiveDecl, NamespaceAliasDecl>(D)) ||
      !isInSystemHeader(*D))
    add({[](ASTConsumer &Generator, Decl *Subject) {
           Generator.HandleTopLevelDecl(DeclGroupRef(Subject));
         },
         D});
  else if (IsScope)
    for (Decl *Member : cast<DeclContext>(D)->noload_decls())
      addTopLevel(Member);
}

bool DeclQueue::HandleTopLevelDecl(DeclGroupRef Group) {
  for (Decl *D : Group)
    addTopLevel(D);
  return true;
}

void DeclQueue::HandleInterestingDecl(DeclGroupRef Group) {
  for (Decl *D : Group)
    add({[](ASTConsumer &Generator, Decl *Subject) {
           Generator.HandleInterestingDecl(DeclGroupRef(Subject));
         },
         D});
}

void DeclQueue::HandleInlineFunctionDefinition(FunctionDecl *D) {
  add<&ASTConsumer::HandleInlineFunctionDefinition>(D);
}

void DeclQueue::HandleTagDeclDefinition(TagDecl *D) {
  add<&ASTConsumer::HandleTagDeclDefinition>(D);
}

void DeclQueue::HandleTagDeclRequiredDefinition(const TagDecl *D) {
  add<&ASTConsumer::HandleTagDeclRequiredDefinition>(const_cast<TagDecl *>(D));
}

void DeclQueue::CompleteTentativeDefinition(VarDecl *D) {
  add<&ASTConsumer::CompleteTentativeDefinition>(D);
}

void DeclQueue::CompleteExternalDeclaration(DeclaratorDecl *D) {
  add<&ASTConsumer::CompleteExternalDeclaration>(D);
}

void DeclQueue::AssignInheritanceModel(CXXRecordDecl *D) {
  add<&ASTConsumer::AssignInheritanceModel>(D);
}

void DeclQueue::HandleCXXStaticMemberVarInstantiation(VarDecl *D) {
  add<&ASTConsumer::HandleCXXStaticMemberVarInstantiation>(D);
}

void DeclQueue::HandleVTable(CXXRecordDecl *D) {
  add<&ASTConsumer::HandleVTable>(D);
}

namespace {

/// What a precompiled header would give sooner than the text does goes first.
enum class Turn : uint8_t {
  /// The generator only notes these, and then emits them in the order of their
  /// uses.
  OnDemand,
  /// Such as the object that starts the standard streams.
  StandardLibrary,
  InSourceOrder
};

class QueuedGenerator final : public DeclQueue {
public:
  explicit QueuedGenerator(std::unique_ptr<ASTConsumer> Generator)
      : Generator(std::move(Generator)) {}

  void Initialize(ASTContext &Context) override {
    Generator->Initialize(Context);
  }
  void HandleTranslationUnit(ASTContext &Context) override {
    replay(*Generator, Context);
  }

private:
  std::unique_ptr<ASTConsumer> Generator;
};

} // namespace

static Turn turnOf(const Decl &D) {
  const auto *Function = dyn_cast<FunctionDecl>(&D);
  const auto *Variable = dyn_cast<VarDecl>(&D);
  if (!Function && !Variable)
    return Turn::InSourceOrder;
  ASTContext &Context = D.getASTContext();
  if (D.isFromASTFile() ||
      isTemplateInstantiation(Function
                                  ? Function->getTemplateSpecializationKind()
                                  : Variable->getTemplateSpecializationKind()))
    if (!Context.DeclMustBeEmitted(&D))
      return Turn::OnDemand;
  if (Variable && Variable->isInStdNamespace() && isInSystemHeader(D) &&
      !isTemplateInstantiation(Variable->getTemplateSpecializationKind()))
    return Turn::StandardLibrary;
  return Turn::InSourceOrder;
}

void DeclQueue::replay(ASTConsumer &Generator, ASTContext &Context) {
  // A precompiled header forgets this, and the debug information would show it.
  if (auto *Tag = dyn_cast_if_present<TagDecl>(Context.getVaListTagDecl()))
    Tag->setCompleteDefinitionRequired();

  std::map<Turn, std::vector<Event>> Turns;
  // Looking at a declaration can add to the events.
  for (size_t Seen = 0; Seen < Events.size();) {
    Event Next = Events[Seen++];
    Turns[turnOf(*Next.Subject)].push_back(Next);
  }

  Current = &Generator;
  for (ArrayRef<Event> OfTurn : llvm::make_second_range(Turns))
    for (const Event &Next : OfTurn)
      Next.Deliver(Generator, Next.Subject);
  Generator.HandleTranslationUnit(Context);
  Current = nullptr;
}

std::unique_ptr<ASTConsumer>
scythe::queueDeclarationsFor(std::unique_ptr<ASTConsumer> Generator) {
  return std::make_unique<QueuedGenerator>(std::move(Generator));
}
