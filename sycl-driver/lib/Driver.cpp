//===- Driver.cpp - clang++ -----------------------------------------------===//

#include "CommandTrace.h"
#include "Planner.h"
#include "scythe/Driver/Tools.h"

#include "scythe/Support/Files.h"
#include "scythe/Support/Process.h"
#include "clang/Basic/DiagnosticOptions.h"
#include "clang/Driver/Compilation.h"
#include "clang/Driver/Driver.h"
#include "clang/Driver/ToolChain.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"
#include "clang/Options/Options.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/TargetParser/Host.h"

using namespace clang::driver;
using namespace llvm;
using namespace scythe;

static int runAsStockClang(Driver &Clang, Compilation &Host) {
  if (Clang.CC1Main)
    CrashRecoveryContext::Enable();
  SmallVector<std::pair<int, const Command *>> Failures;
  int Status = Clang.ExecuteCompilation(Host, Failures);
  for (auto [Code, Cmd] : Failures) {
    if (Code < 0 || CrashRecoveryContext::isCrash(Code))
      Clang.generateCompilationDiagnostics(Host, *Cmd);
    if (Status == 0)
      Status = std::max(Code, 1);
  }
  return Status;
}

static Expected<int> runWithSYCL(Compilation &Host, const Options &Opts,
                                 StringRef Executable, MainFunction Main) {
  cleanUpOnInterrupt();
  std::unique_ptr<TemporaryDirectory> Scratch;
  if (Error E = TemporaryDirectory::create().moveInto(Scratch))
    return E;
  const opt::ArgList &Args = Host.getArgs();
  bool OnlyPrints = Args.hasArg(clang::options::OPT__HASH_HASH_HASH);
  // Whatever a job leaves when it is killed goes with the directory.
  if (!OnlyPrints)
    setenv("TMPDIR", Scratch->Path.c_str(), /*overwrite=*/1);

  Plan Jobs = planJobs(Host, Opts, Executable);
  if (Host.getDriver().getDiags().hasErrorOccurred())
    return 1;
  CommandTrace Trace(Host, Jobs);
  if (OnlyPrints) {
    for (const Job &J : Jobs)
      errs() << formatCommand(J.Argv);
    return 0;
  }
  if (Args.hasArg(clang::options::OPT_fdriver_only))
    return 0;
  std::unique_ptr<JobRunner> Runner = Trace.watch(createProcessRunner(
      Args.hasArg(clang::options::OPT_v), Executable, Main));
  int Status =
      executePlan(Jobs, *Runner, hardware_concurrency().compute_thread_count(),
                  outs(), errs());
  if (Status == 0)
    if (Error E = Trace.write())
      return E;
  return Status;
}

/// Clang's driver needs the answer before it reads its arguments.
static bool integratesCC1(ArrayRef<const char *> Argv) {
  for (StringRef Arg : reverse(Argv))
    if (Arg == "-fintegrated-cc1" || Arg == "-fno-integrated-cc1")
      return Arg == "-fintegrated-cc1";
  return true;
}

Expected<int> scythe::runDriver(ArrayRef<const char *> Argv,
                                StringRef Executable, MainFunction Main) {
  StringRef Name = sys::path::filename(Argv[0]);
  Expected<CommandLine> Parsed = parseCommandLine(
      Argv.drop_front(), IsClangCL(getDriverMode(Name, Argv.drop_front())));
  if (!Parsed)
    return Parsed.takeError();
  const Options &Opts = Parsed->SYCL;
  for (const std::string &Warning : Opts.TargetWarnings)
    if (Error E = Opts.Link.Warnings.report(TargetWarning, {{{}, Warning}}))
      return E;
  if (Opts.PrintTargets) {
    printDeviceTable(outs(), *Opts.Catalog);
    return 0;
  }

  ParsedClangName Mode = ToolChain::getTargetAndModeFromProgramName(Name);
  SmallVector<const char *> ClangArgv = {Argv[0]};
  if (Mode.DriverMode)
    ClangArgv.push_back(Mode.DriverMode);
  if (Mode.TargetIsValid)
    append_values(ClangArgv, "-target", Mode.TargetPrefix.c_str());
  append_range(ClangArgv, Parsed->ForClang);

  std::unique_ptr<clang::DiagnosticOptions> DiagOptions =
      clang::CreateAndPopulateDiagOpts(ClangArgv);
  clang::TextDiagnosticPrinter Printer(errs(), *DiagOptions);
  Printer.setPrefix(Name.str());
  clang::DiagnosticsEngine Diags(clang::DiagnosticIDs::create(), *DiagOptions,
                                 &Printer, /*ShouldOwnClient=*/false);
  clang::ProcessWarningOptions(Diags, *DiagOptions, *vfs::getRealFileSystem(),
                               /*ReportDiags=*/false);

  // Stock Clang's path, so that its headers, libraries and tools are found.
  Driver Clang(SCYTHE_LLVM_BIN_DIR "/clang", sys::getDefaultTargetTriple(),
               Diags);
  Clang.setTargetAndMode(Mode);
  // As stock Clang does, a command with one job runs it in this process.
  auto RunHere = [&](SmallVectorImpl<const char *> &Job) { return Main(Job); };
  if (integratesCC1(ClangArgv))
    Clang.CC1Main = RunHere;
  std::unique_ptr<Compilation> Host(Clang.BuildCompilation(ClangArgv));
  if (!Host || Host->containsError())
    return 1;
  if (Host->getArgs().hasArg(clang::options::OPT_help,
                             clang::options::OPT__help_hidden))
    printSYCLHelp(outs());
  else if (Host->getArgs().hasArg(clang::options::OPT__version))
    outs() << "Scythe version " SCYTHE_VERSION "\n";

  if (!Opts.Enabled && !linksDeviceCode(*Host))
    return runAsStockClang(Clang, *Host);
  return runWithSYCL(*Host, Opts, Executable, Main);
}
