//===- Compiler.cpp - Clang's -cc1, extended for SYCL ---------------------===//

#include "scythe/Frontend/Compiler.h"

#include "Notes.h"
#include "Prelude/Prefix.h"
#include "Prelude/Prelude.h"
#include "SharingTarget.h"
#include "SourceUse.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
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

/// Takes the arguments of one pass off the front of \p Args.
static ArrayRef<const char *> consumePass(ArrayRef<const char *> &Args) {
  ArrayRef<const char *> First =
      Args.take_until([](StringRef Arg) { return Arg == AlsoFor; });
  Args = Args.drop_front(std::min(First.size() + 1, Args.size()));
  return First;
}

static std::vector<std::unique_ptr<SharingTarget>>
createSharers(const Pass &P, ArrayRef<const char *> Rest,
              const char *ProgramPath) {
  std::vector<std::unique_ptr<SharingTarget>> Sharers;
  while (!Rest.empty()) {
    ArrayRef<const char *> Args = consumePass(Rest);
    PassOptions Options = PassOptions::consume(Args);
    DiagnosticOptions Defaults;
    DiagnosticsEngine Diags(DiagnosticIDs::create(), Defaults,
                            new DiagnosticConsumer);
    CompilerInvocation Invocation;
    std::unique_ptr<SharingTarget> Sharer;
    if (CompilerInvocation::CreateFromArgs(Invocation, Args, Diags,
                                           ProgramPath)) {
      Invocation.getPreprocessorOpts().ImplicitPCHInclude.clear();
      Sharer = SharingTarget::create(Invocation, Options);
    }
    // Otherwise its own pass tells what is wrong.
    if (Sharer)
      Sharers.push_back(std::move(Sharer));
    else
      requestPass(P, Options.OfTriple, "its options");
  }
  return Sharers;
}

static Expected<PrecompiledPrelude> findPreludeOf(const Pass &P,
                                                  ArrayRef<const char *> Args) {
  Expected<Prefix> Start = scanPrefix(P.Compiler.getInvocation(), Args);
  if (!Start)
    return Start.takeError();
  // Now, since the devices may have headers to precompile too.
  requestPass(P, P.Options.OfDevice, "<sycl/sycl.hpp>");
  bool DescribesTypes = P.Compiler.getCodeGenOpts().hasReducedDebugInfo();
  for (const std::unique_ptr<SharingTarget> &Sharer : P.Sharers)
    DescribesTypes |= Sharer->compiler().getCodeGenOpts().hasReducedDebugInfo();
  return findPrelude(*Start, P.Compiler.getInvocation(),
                     DescribesTypes ? HeaderOrder::Kept : HeaderOrder::Free);
}

static bool executePass(Pass &P, ArrayRef<const char *> Args) {
  CompilerInstance &Compiler = P.Compiler;
  Compiler.LoadRequestedPlugins();
  for (auto [Flag, Value] : llvm::zip(Args, llvm::drop_begin(Args)))
    if (llvm::is_contained<StringRef>(
            {"-isystem", "-cxx-isystem", "-idirafter"}, StringRef(Flag)))
      P.SystemFolders.emplace_back(Value);
  if (P.Options.ShowsWarningDirectives)
    showWarningDirectives(P);
  std::vector<std::string> &ForLLVM = Compiler.getFrontendOpts().LLVMArgs;
  // That would take the preprocessor's one token watcher from the attributes.
  if (Compiler.getCodeGenOpts().CoverageMapping)
    ForLLVM.emplace_back("-emptyline-comment-coverage=false");
  applyLLVMOptions(ForLLVM);
  if (Compiler.getLangOpts().SYCLIsDevice)
    includeHeaderInsteadOfPCH(Compiler);
  // The text holds them already, but -Xsycl-target-frontend names them again.
  if (P.readsPreprocessed())
    Compiler.getPreprocessorOpts().Includes.clear();
  std::unique_ptr<FrontendAction> Main = createMainAction(P);
  if (!Main || Compiler.getDiagnostics().hasErrorOccurred())
    return false;

  Expected<PrecompiledPrelude> Prelude = findPreludeOf(P, Args);
  if (Prelude) {
    Prelude->loadInto(Compiler);
    P.Prelude = &*Prelude;
  }
  std::string WhyNot = toString(Prelude.takeError());
  if (Compiler.getHeaderSearchOpts().Verbose)
    llvm::errs() << "SYCL's headers are "
                 << (P.Prelude ? "precompiled" : "parsed: " + WhyNot) << '\n';

  std::unique_ptr<FrontendAction> Action = createSYCLAction(std::move(Main), P);
  bool Succeeded = Compiler.ExecuteAction(*Action);
  llvm::BuryPointer(std::move(Action));
  if (Succeeded && writesNotes(P))
    if (llvm::Error E = addNotesToOutput(P)) {
      llvm::logAllUnhandledErrors(std::move(E), llvm::errs(), "error: ");
      return false;
    }
  return Succeeded;
}

bool scythe::runFrontend(ArrayRef<const char *> Args, const char *ProgramPath) {
  ArrayRef<const char *> Own = consumePass(Args);
  PassOptions OfPass = PassOptions::consume(Own);
  // The process ends next, so freeing the AST would only cost time.
  auto *Compiler = new CompilerInstance();
  llvm::BuryPointer(Compiler);
  if (!parseArguments(*Compiler, Own, ProgramPath))
    return false;

  auto Execute = [&] {
    llvm::TimeTraceScope Trace("ExecuteCompiler");
    if (!Compiler->getLangOpts().isSYCL())
      return ExecuteCompilerInvocation(Compiler);
    Pass P = {*Compiler, OfPass};
    std::vector<std::unique_ptr<SharingTarget>> Sharers =
        createSharers(P, Args, ProgramPath);
    P.Sharers = Sharers;
    return executePass(P, Own);
  };
  const FrontendOptions &Options = Compiler->getFrontendOpts();
  if (Options.TimeTracePath.empty())
    return Execute();

  llvm::timeTraceProfilerInitialize(Options.TimeTraceGranularity, ProgramPath,
                                    Options.TimeTraceVerbose);
  bool Succeeded = Execute();
  if (llvm::Error E = llvm::timeTraceProfilerWrite(Options.TimeTracePath, ""))
    llvm::logAllUnhandledErrors(std::move(E), llvm::errs(), "warning: ");
  return Succeeded;
}
