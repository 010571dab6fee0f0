//===- SideCompiler.cpp - A second compiler in one pass -------------------===//

#include "SideCompiler.h"

#include "HostABI.h"
#include "clang/Basic/Builtins.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

std::unique_ptr<CompilerInstance>
scythe::createSideCompiler(const CompilerInvocation &Options) {
  auto Compiler = std::make_unique<CompilerInstance>(
      std::make_shared<CompilerInvocation>(Options));
  Compiler->getDependencyOutputOpts() = {};
  Compiler->getHeaderSearchOpts().Verbose = false;
  Compiler->getFrontendOpts().DisableFree = false;
  Compiler->getFrontendOpts().ShowStats = false;
  Compiler->getFrontendOpts().StatsFile.clear();
  DiagnosticOptions &Diagnostics = Compiler->getDiagnosticOpts();
  Diagnostics.DiagnosticLogFile.clear();
  Diagnostics.DiagnosticSerializationFile.clear();
  Diagnostics.VerifyDiagnostics = false;
  Compiler->setVerboseOutputStream(llvm::nulls());
  Compiler->createVirtualFileSystem();
  Compiler->createDiagnostics(new DiagnosticConsumer);
  return Compiler;
}

bool scythe::createPreprocessor(CompilerInstance &Compiler) {
  if (!Compiler.createTarget())
    return false;
  if (Compiler.getLangOpts().SYCLIsDevice)
    adoptHostABI(Compiler);
  Compiler.createFileManager();
  Compiler.createSourceManager();
  Compiler.createPreprocessor(TU_Complete);
  return !Compiler.getDiagnostics().hasErrorOccurred();
}

void scythe::declareBuiltins(CompilerInstance &Compiler) {
  Preprocessor &PP = Compiler.getPreprocessor();
  PP.getBuiltinInfo().initializeBuiltins(PP.getIdentifierTable(),
                                         PP.getLangOpts());
  hideMicrosoftBuiltins(Compiler);
}
