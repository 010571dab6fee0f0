//===- DeclQueue.h - What Sema gives the code generator ---------*- C++ -*-===//
//
// Code is generated once the file has been parsed. One parse can then serve
// several targets, and the output is the same bytes whether or not the headers
// were precompiled.
//
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_DECLQUEUE_H
#define SCYTHE_DECLQUEUE_H

#include "clang/AST/ASTConsumer.h"

#include <memory>
#include <vector>

namespace scythe {

class DeclQueue : public clang::ASTConsumer {
public:
  bool HandleTopLevelDecl(clang::DeclGroupRef Group) final;
  void HandleInterestingDecl(clang::DeclGroupRef Group) final;
  void HandleInlineFunctionDefinition(clang::FunctionDecl *D) final;
  void HandleTagDeclDefinition(clang::TagDecl *D) final;
  void HandleTagDeclRequiredDefinition(const clang::TagDecl *D) final;
  void CompleteTentativeDefinition(clang::VarDecl *D) final;
  void CompleteExternalDeclaration(clang::DeclaratorDecl *D) final;
  void AssignInheritanceModel(clang::CXXRecordDecl *D) final;
  void HandleCXXStaticMemberVarInstantiation(clang::VarDecl *D) final;
  void HandleVTable(clang::CXXRecordDecl *D) final;

protected:
  /// Gives \p Generator the whole file, and then its end.
  void replay(clang::ASTConsumer &Generator, clang::ASTContext &Context);

private:
  struct Event {
    void (*Deliver)(clang::ASTConsumer &, clang::Decl *);
    clang::Decl *Subject;
  };

  template <auto Handler, typename DeclType>
  void add(DeclType *D);
  void addTopLevel(clang::Decl *D);
  void add(Event Next);

  std::vector<Event> Events;
  /// A generator makes a precompiled header give up more declarations.
  clang::ASTConsumer *Current = nullptr;
};

/// \p Generator gets the file through a DeclQueue.
std::unique_ptr<clang::ASTConsumer>
queueDeclarationsFor(std::unique_ptr<clang::ASTConsumer> Generator);

} // namespace scythe

#endif
