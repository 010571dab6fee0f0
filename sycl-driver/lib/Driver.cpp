//===- Driver.cpp - clang++ -----------------------------------------------===//

#include "CommandTrace.h"
#include "Planner.h"
#include "scythe/Driver/Tools.h"

#include "scythe/Support/Janitor.h"
#include "scythe/Support/Process.h"
#include "scythe/Support/TemporaryFiles.h"
#include "clang/Basic/DiagnosticOptions.h"
#include "clang/Driver/Compilation.h"
#include "clang/Driver/Driver.h"
#include "clang/Driver/ToolChain.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"
#include "clang/Options/Options.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/TargetParser/Host.h"

using namespace clang::driver;
using namespace llvm;
using namespace scythe;

namespace {

/// A command that runs jobs of its own leaves nothing behind, however it ends.
class Workspace {
public:
  /// Does nothing the second time.
  Error open() {
    if (Cleaner)
      return Error::success();
    Cleaner.emplace().delayInterrupts();
    if (Error E = TemporaryDirectory::create().moveInto(Scratch))
      return E;
    // Clang's and the tools' temporary files are then private too, and go with
    // the directory.
    setenv("TMPDIR", Scratch->Path.c_str(), /*overwrite=*/1);
    return Error::success();
  }

private:
  std::optional<Janitor> Cleaner;
  std::unique_ptr<TemporaryDirectory> Scratch;
};

} // namespace

/// Clang leaves the bare name of a tool that it cannot find, and would then run
/// the working directory's.
static Error avoidWorkingDirectory(Compilation &Host) {
  for (Command &Cmd : Host.getJobs()) {
    StringRef Name = Cmd.getExecutable();
    if (Name.contains('/') || !sys::fs::exists(Name))
      continue;
    Expected<std::string> Path = findProgram(Name);
    if (!Path)
      return createStringError("cannot run '" + Name +
                               "': " + toString(Path.takeError()));
    Cmd.replaceExecutable(Host.getArgs().MakeArgString(*Path));
  }
  return Error::success();
}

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
  const opt::ArgList &Args = Host.getArgs();
  Plan Jobs = planJobs(Host, Opts, Executable);
  if (Host.getDriver().getDiags().hasErrorOccurred())
    return 1;
  CommandTrace Trace(Host, Jobs);
  if (Args.hasArg(clang::options::OPT__HASH_HASH_HASH)) {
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
  // What -### prints must still work afterwards.
  bool RunsJobs = !is_contained(ClangArgv, StringRef("-###"));
  Workspace Place;
  Error NoPlace = Opts.Enabled && RunsJobs ? Place.open() : Error::success();
  // Clang would tell of it too, but not of the cure.
  if (NoPlace)
    Diags.setClient(new clang::IgnoringDiagConsumer);
  std::unique_ptr<Compilation> Host(Clang.BuildCompilation(ClangArgv));
  // --version and the like need none.
  if (NoPlace && (Diags.hasErrorOccurred() || !Host->getJobs().empty()))
    return NoPlace;
  consumeError(std::move(NoPlace));
  if (!Host || Host->containsError())
    return 1;
  if (Host->getArgs().hasArg(clang::options::OPT_help,
                             clang::options::OPT__help_hidden))
    printSYCLHelp(outs());
  else if (Host->getArgs().hasArg(clang::options::OPT__version))
    outs() << "Scythe version " SCYTHE_VERSION "\n";

  if (Error E = avoidWorkingDirectory(*Host))
    return E;
  if (!Opts.Enabled && !linksDeviceCode(*Host))
    return runAsStockClang(Clang, *Host);
  if (RunsJobs)
    if (Error E = Place.open())
      return E;
  // Without -fsycl, they were made before the workspace.
  for (const char *Path : Host->getTempFiles())
    Janitor::watch(Leftover::File, Path);
  return runWithSYCL(*Host, Opts, Executable, Main);
}
