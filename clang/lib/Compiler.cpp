//===- Compiler.cpp - Clang's -cc1, extended for SYCL ---------------------===//

#include "scythe/Frontend/Compiler.h"

#include "HostABI.h"
#include "Pass.h"
#include "scythe/Support/Files.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Frontend/TextDiagnosticBuffer.h"
#include "clang/FrontendTool/Utils.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Serialization/ASTReader.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/TimeProfiler.h"

using namespace clang;
using namespace scythe;

/// A precompiled header is the host's. A device pass reads its source instead.
static void includeHeaderInsteadOfPCH(CompilerInstance &Compiler) {
  PreprocessorOptions &Options = Compiler.getPreprocessorOpts();
  if (Options.ImplicitPCHInclude.empty())
    return;
  FileManager Files(Compiler.getFileSystemOpts());
  std::string Header = ASTReader::getOriginalSourceFile(
      std::exchange(Options.ImplicitPCHInclude, ""), Files,
      Compiler.getPCHContainerReader(), Compiler.getDiagnostics());
  if (!llvm::is_contained(Options.Includes, Header))
    Options.Includes.insert(Options.Includes.begin(), Header);
}

static llvm::Error writeFindings(Pass &P) {
  std::string ArchUse =
      P.Compiler.getLangOpts().SYCLIsDevice ? findArchUse(P) : "";
  P.Report.IsArchSpecific = !ArchUse.empty();
  if (!P.Options.ArchUsePath.empty())
    if (llvm::Error E = writeFile(P.Options.ArchUsePath, ArchUse))
      return E;
  if (P.Options.ReportPath.empty())
    return llvm::Error::success();
  return writeKernelReport(P.Options.ReportPath, P.Report);
}

namespace {

class SYCLAction final : public WrapperFrontendAction {
public:
  SYCLAction(std::unique_ptr<FrontendAction> Wrapped, Pass &P)
      : WrapperFrontendAction(std::move(Wrapped)), P(P) {}

protected:
  bool BeginInvocation(CompilerInstance &Compiler) override {
    if (Compiler.getLangOpts().SYCLIsDevice) {
      adoptHostABI(Compiler);
      includeHeaderInsteadOfPCH(Compiler);
      // Clang would lower it for NVPTX, with every float as a double.
      Compiler.getLangOpts().NoBuiltinFuncs.emplace_back("printf");
    }
    // A kernel gets its identity in the file that uses the header.
    Compiler.getLangOpts().PCHInstantiateTemplates = false;
    return WrapperFrontendAction::BeginInvocation(Compiler);
  }

  bool BeginSourceFileAction(CompilerInstance &Compiler) override {
    // Clang asks that target how to mangle __bf16, and the CPU's pass has none.
    // Any sooner, it would bring a second set of macros and built-ins.
    if (Compiler.getLangOpts().SYCLIsDevice && !Compiler.getAuxTarget())
      Compiler.setAuxTarget(&Compiler.getTarget());
    return WrapperFrontendAction::BeginSourceFileAction(Compiler);
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef File) override {
    std::unique_ptr<ASTConsumer> Main =
        WrapperFrontendAction::CreateASTConsumer(Compiler, File);
    if (!Main)
      return nullptr;
    std::vector<std::unique_ptr<ASTConsumer>> Consumers;
    Consumers.push_back(createKernelAttributeConsumer(P));
    Consumers.push_back(createFreeFunctionConsumer(P));
    Consumers.push_back(createConstantConsumer(P));
    if (getTranslationUnitKind() == TU_Complete) {
      Consumers.push_back(createKernelIdentityConsumer(P));
      Consumers.push_back(createDeviceGlobalConsumer(P));
    }
    Consumers.push_back(std::move(Main));
    return std::make_unique<MultiplexConsumer>(std::move(Consumers));
  }

  void ExecuteAction() override {
    watchForKernelAttributes(P);
    hideMicrosoftBuiltins(P.Compiler);
    WrapperFrontendAction::ExecuteAction();
    if (!P.Compiler.getDiagnostics().hasErrorOccurred())
      if (llvm::Error E = writeFindings(P))
        P.error({}, toString(std::move(E)));
  }

private:
  Pass &P;
};

} // namespace

static bool parseArguments(CompilerInstance &Compiler,
                           ArrayRef<const char *> Args,
                           const char *ProgramPath) {
  // The arguments say how their own errors are printed.
  TextDiagnosticBuffer Early;
  DiagnosticOptions Defaults;
  DiagnosticsEngine Diags(DiagnosticIDs::create(), Defaults, &Early,
                          /*ShouldOwnClient=*/false);
  bool Parsed = CompilerInvocation::CreateFromArgs(Compiler.getInvocation(),
                                                   Args, Diags, ProgramPath);
  Compiler.createVirtualFileSystem(llvm::vfs::getRealFileSystem(), &Early);
  Compiler.createDiagnostics();
  Early.FlushDiagnostics(Compiler.getDiagnostics());
  return Parsed;
}

static void applyLLVMOptions(ArrayRef<std::string> Options) {
  SmallVector<const char *> Argv = {"clang (LLVM option parsing)"};
  for (const std::string &Option : Options)
    Argv.push_back(Option.c_str());
  if (!Options.empty())
    llvm::cl::ParseCommandLineOptions(static_cast<int>(Argv.size()),
                                      Argv.data());
}

static std::unique_ptr<FrontendAction> createMainAction(Pass &P) {
  if (P.Compiler.getLangOpts().SYCLIsDevice &&
      llvm::is_contained(
          {frontend::EmitBC, frontend::EmitLLVM, frontend::ParseSyntaxOnly},
          P.Compiler.getFrontendOpts().ProgramAction))
    return createDeviceCodeAction(P);
  return CreateFrontendAction(P.Compiler);
}

static bool execute(CompilerInstance &Compiler, const PassOptions &Options) {
  llvm::TimeTraceScope Trace("ExecuteCompiler");
  Compiler.LoadRequestedPlugins();
  std::vector<std::string> &ForLLVM = Compiler.getFrontendOpts().LLVMArgs;
  // That would take the preprocessor's one token watcher from the attributes.
  if (Compiler.getCodeGenOpts().CoverageMapping)
    ForLLVM.emplace_back("-emptyline-comment-coverage=false");
  applyLLVMOptions(ForLLVM);
  Pass P = {Compiler, Options};
  std::unique_ptr<FrontendAction> Main = createMainAction(P);
  if (!Main || Compiler.getDiagnostics().hasErrorOccurred())
    return false;
  auto Action = std::make_unique<SYCLAction>(std::move(Main), P);
  bool Succeeded = Compiler.ExecuteAction(*Action);
  llvm::BuryPointer(std::move(Action));
  return Succeeded;
}

bool scythe::runFrontend(ArrayRef<const char *> Args, const PassOptions &OfPass,
                         const char *ProgramPath) {
  // The process ends next, so freeing the AST would only cost time.
  auto *Compiler = new CompilerInstance();
  llvm::BuryPointer(Compiler);
  if (!parseArguments(*Compiler, Args, ProgramPath))
    return false;

  const FrontendOptions &Options = Compiler->getFrontendOpts();
  if (Options.TimeTracePath.empty())
    return execute(*Compiler, OfPass);

  llvm::timeTraceProfilerInitialize(Options.TimeTraceGranularity, ProgramPath,
                                    Options.TimeTraceVerbose);
  bool Succeeded = execute(*Compiler, OfPass);
  if (llvm::Error E = llvm::timeTraceProfilerWrite(Options.TimeTracePath, ""))
    llvm::logAllUnhandledErrors(std::move(E), llvm::errs(), "warning: ");
  return Succeeded;
}
