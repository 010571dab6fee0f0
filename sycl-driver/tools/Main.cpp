//===- Main.cpp - The one executable --------------------------------------===//
//
// It is the driver, unless it runs under another tool's name, or its first
// argument names one of the driver's jobs.
//
//===----------------------------------------------------------------------===//

#include "scythe/Driver/Tools.h"
#include "scythe/Frontend/Compiler.h"
#include "scythe/Support/Janitor.h"
#include "scythe/Support/ResponseFiles.h"
#include "scythe/Support/Signals.h"
#include "scythe/Support/SourceError.h"
#include "scythe/Target/CodeGen.h"

#include "clang/Driver/Driver.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/Timer.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace scythe;

static int runStockClang(ArrayRef<const char *> Args) {
  SmallVector<StringRef> Argv = {SCYTHE_LLVM_BIN_DIR "/clang"};
  append_range(Argv, Args);
  return sys::ExecuteAndWait(Argv[0], Argv);
}

/// Whether Clang's own executable has code for it that its library lacks.
static bool needsStockExecutable(ArrayRef<const char *> Args) {
  auto HasAny = [&](auto... Starts) {
    return any_of(
        Args, [&](StringRef Arg) { return (Arg.starts_with(Starts) || ...); });
  };
  return !HasAny("-fsycl-is-") &&
         (StringRef(Args[0]) != "-cc1" || !HasAny("-resource-dir") ||
          HasAny("-print-", "--print-", "-ftime-report", "-fmodule-format="));
}

/// \p Args follow "-cc1".
static int runCC1(ArrayRef<const char *> Args, const char *Executable) {
  // Such as a full disk, which is no crash.
  ScopedFatalErrorHandler Guard([](void *, const char *Reason, bool IsBug) {
    WithColor::error() << Reason << '\n';
    sys::RunInterruptHandlers();
    if (!IsBug || StringRef(Reason).starts_with("IO failure"))
      std::_Exit(1);
  });
  bool Succeeded = runFrontend(Args, Executable);
  TimerGroup::printAll(errs());
  TimerGroup::clearAll();
  return Succeeded ? 0 : 1;
}

static Expected<int> runTool(function_ref<Error()> Tool) {
  Janitor Cleaner;
  Error E = Tool();
  return E ? Expected<int>(std::move(E)) : 0;
}

/// As Clang chooses it.
static ResponseSyntax findResponseSyntax(ArrayRef<const char *> Argv) {
  using namespace clang::driver;
  bool IsCL = IsClangCL(getDriverMode(Argv[0], Argv.drop_front()));
  bool QuotesAsWindows = IsCL;
  for (StringRef Word : Argv)
    if (Word == "--rsp-quoting=posix" || Word == "--rsp-quoting=windows")
      QuotesAsWindows = Word.ends_with("windows");
  ResponseSyntax Syntax;
  if (QuotesAsWindows)
    Syntax.Tokenize = cl::TokenizeWindowsCommandLine;
  // The arguments of /link end with their line.
  Syntax.MarksLineEnds =
      IsCL && !(Argv.size() > 1 && StringRef(Argv[1]).starts_with("-cc1"));
  return Syntax;
}

static int runCommand(ArrayRef<const char *> Argv);

static Expected<int> run(SmallVectorImpl<const char *> &Argv,
                         BumpPtrAllocator &Storage) {
  // The driver has expanded its own. Any that is left is another tool's.
  if (Argv.size() < 2 || !isOwnJob(Argv[1]))
    if (Error E = expandResponseFiles(Argv, findResponseSyntax(Argv), Storage))
      return E;

  std::string Executable =
      sys::fs::getMainExecutable(Argv[0], reinterpret_cast<void *>(&run));
  ArrayRef<const char *> Args = ArrayRef(Argv).drop_front();
  StringRef Job = Args.empty() ? "" : Args.front();
  if (sys::path::filename(Argv[0]) == "sycl-post-link")
    return runTool([&] { return runPostLink(Args); });
  if (sys::path::filename(Argv[0]) == "sycl-inspect")
    return runTool([&] { return runInspect(Args); });
  if (isOwnJob(Job))
    return runTool([&] { return runOwnJob(Job, Args.drop_front()); });
  if (!Job.starts_with("-cc1"))
    return runDriver(Argv, Executable, runCommand);
  if (needsStockExecutable(Args))
    return runStockClang(Args);
  return runCC1(Args.drop_front(), Executable.c_str());
}

static Error flushOutput() {
  outs().flush();
  std::error_code Failure = outs().error();
  outs().clear_error();
  if (Failure)
    return createStringError("cannot write to standard output: " +
                             Failure.message());
  return Error::success();
}

static int runCommand(ArrayRef<const char *> Argv) {
  BumpPtrAllocator Storage;
  SmallVector<const char *> Args(Argv);
  Expected<int> Status = run(Args, Storage);
  Error Problems = joinErrors(Status.takeError(), flushOutput());
  if (!Problems)
    return *Status;
  printErrors(std::move(Problems), sys::path::filename(Argv[0]));
  return 1;
}

int main(int Argc, char **Argv) {
  // LLVM's handlers would undo nohup, and a script's "&".
  SmallVector<int> Ignored = {SIGHUP, SIGINT, SIGQUIT};
  erase_if(Ignored, std::not_fn(isIgnored));
  InitLLVM Init(Argc, Argv);
  for (int Signal : Ignored)
    std::signal(Signal, SIG_IGN);
  // If it were ignored, the exit statuses of jobs would be lost.
  std::signal(SIGCHLD, SIG_DFL);
  // A file that is too large is then an error, as on a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  if (sys::Process::FixupStandardFileDescriptors())
    return 1;
  initializeTargets();
  return runCommand(SmallVector<const char *>(Argv, Argv + Argc));
}
