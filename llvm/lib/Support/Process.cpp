//===- Process.cpp - Other programs ---------------------------------------===//

#include "scythe/Support/Process.h"

#include "scythe/Support/Files.h"
#include "scythe/Support/Signals.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Chrono.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/raw_ostream.h"

#include <cstring>
#include <mutex>

#include <semaphore.h>
#include <sys/mman.h>
#include <sys/wait.h>

using namespace llvm;
using namespace scythe;

/// It changes only while signals are blocked, so a handler may read it.
static std::vector<pid_t> Unfinished;
static std::mutex UnfinishedMutex;

static void noteStarted(pid_t Process) {
  std::scoped_lock Lock(UnfinishedMutex);
  if (Process > 0)
    Unfinished.push_back(Process);
}

static OpenFile createMemoryFile() {
  return OpenFile(memfd_create("scythe", MFD_CLOEXEC));
}

Program::Program(std::optional<StringRef> Text)
    : Output(createMemoryFile()), Errors(createMemoryFile()) {
  std::error_code Failure;
  if (Text)
    Input = createMemoryFile();
  if (!Output || !Errors || (Text && !Input))
    Failure = errnoAsErrorCode();
  else if (Text)
    Failure = writeAll(Input, *Text);
  if (Failure)
    Result.Problem = Failure.message();
}

void Program::redirect() const {
  if (Input) {
    lseek(Input.get(), 0, SEEK_SET);
    dup2(Input.get(), STDIN_FILENO);
  }
  dup2(Output.get(), STDOUT_FILENO);
  dup2(Errors.get(), STDERR_FILENO);
}

void Program::prepareChild(pid_t Parent) const {
  if (!signalWhenOrphaned(SIGKILL, Parent))
    _exit(1);
  redirect();
}

/// posix_spawn() cannot tie a child to its parent's life, and fork() would copy
/// the page tables of a large link.
int Program::spawn(const char *Path, char *const *Argv,
                   const BlockedSignals &Blocked) {
  pid_t Parent = getpid();
  volatile int Failure = 0;
  pid_t Child = vfork(); // NOLINT(bugprone-unsafe-functions): see above.
  if (Child == 0) {
    prepareChild(Parent);
    // The parent's handlers would run in the parent's memory.
    for (int Signal = 1; Signal < NSIG; ++Signal)
      if (!isIgnored(Signal))
        std::signal(Signal, SIG_DFL);
    Blocked.unblock();
    execv(Path, Argv);
    Failure = errno;
    _exit(1);
  }
  if (Child < 0)
    return errno;
  if (Failure == 0)
    Process = Child;
  else
    waitpid(Child, nullptr, 0);
  return Failure;
}

void Program::start(ArrayRef<std::string> Argv) {
  std::string Path;
  if (Error E = findProgram(Argv[0]).moveInto(Path))
    Result.Problem = toString(std::move(E));
  if (!Result.Problem.empty())
    return;
  // A script's interpreter would take it for an option.
  if (Path.front() == '-')
    Path.insert(0, "./");
  std::vector<char *> Words;
  for (const std::string &Word : Argv)
    Words.push_back(const_cast<char *>(Word.c_str()));
  Words.push_back(nullptr);

  BlockedSignals Blocked;
  if (int Failure = spawn(Path.c_str(), Words.data(), Blocked))
    Result.Problem = sys::StrError(Failure);
  noteStarted(Process);
}

void Program::start(function_ref<int()> Main) {
  if (!Result.Problem.empty())
    return;
  outs().flush();
  BlockedSignals Blocked;
  pid_t Parent = getpid();
  Process = fork();
  if (Process < 0)
    Result.Problem = sys::StrError();
  if (Process != 0)
    return noteStarted(Process);

  prepareChild(Parent);
  restoreSignalActions();
  Unfinished.clear();
  Blocked.unblock();
  int Status = Main();
  // The static objects are the parent's to destroy.
  outs().flush();
  std::fflush(nullptr);
  std::_Exit(Status);
}

void Program::run(function_ref<int()> Main) {
  if (!Result.Problem.empty())
    return;
  outs().flush();
  OpenFile OwnOutput(dup(STDOUT_FILENO));
  OpenFile OwnErrors(dup(STDERR_FILENO));
  redirect();
  Result.Status = Main();
  outs().flush();
  dup2(OwnOutput.get(), STDOUT_FILENO);
  dup2(OwnErrors.get(), STDERR_FILENO);
}

/// Leaves the process to be reaped, so that its number stays its own.
static siginfo_t findEnding(pid_t Process, int Flags = 0) {
  siginfo_t Ending = {};
  sys::RetryAfterSignal(-1, waitid, P_PID, Process, &Ending,
                        WEXITED | WNOWAIT | Flags);
  return Ending;
}

bool Program::hasEnded() const {
  return Process <= 0 || findEnding(Process, WNOHANG).si_pid != 0;
}

static void reap(pid_t Process) {
  BlockedSignals Blocked;
  std::scoped_lock Lock(UnfinishedMutex);
  erase(Unfinished, Process);
  waitpid(Process, nullptr, 0);
}

static std::string describeDeath(int Signal) {
  std::string Name = strsignal(Signal);
  // A program that maps its output dies so when there is no room for it.
  if (Signal == SIGBUS)
    return Name + "; is the disk full?";
  return Signal == SIGKILL ? Name + "; did memory run out?" : Name;
}

ProgramResult Program::finish() {
  if (Process > 0) {
    siginfo_t Ending = findEnding(Process);
    reap(Process);
    if (Ending.si_code == CLD_EXITED)
      Result.Status = Ending.si_status;
    else
      Result.Problem = describeDeath(Ending.si_status);
  } else if (!Result.Problem.empty()) {
    return Result;
  }
  if (Error E = joinErrors(readFile(Output.path()).moveInto(Result.Output),
                           readFile(Errors.path()).moveInto(Result.Errors)))
    return {-1, "", "", toString(std::move(E))};
  if (Result.Status > 0 && Result.Output.empty() && Result.Errors.empty())
    Result.Problem = "exit status " + itostr(Result.Status);
  return std::move(Result);
}

Expected<std::string> scythe::findProgram(StringRef Name) {
  if (!Name.empty())
    if (ErrorOr<std::string> Path = sys::findProgramByName(Name))
      return *Path;
  if (sys::fs::can_execute(Name))
    return createStringError("it is not on PATH; to run the one in the working "
                             "directory, write './" +
                             Name + "'");
  return createStringError("it is not on PATH; install it, or add its folder");
}

ProgramResult scythe::runProgram(ArrayRef<std::string> Argv) {
  Program Other;
  Other.start(Argv);
  return Other.finish();
}

std::string scythe::formatCommand(ArrayRef<std::string> Argv) {
  std::string Line;
  raw_string_ostream OS(Line);
  for (const std::string &Arg : Argv) {
    OS << ' ';
    sys::printArg(OS, Arg, /*Quote=*/true);
  }
  OS << '\n';
  return Line;
}

void scythe::awaitAnyProgram(std::chrono::milliseconds Limit) {
  static sem_t Ended;
  [[maybe_unused]] static int Once =
      sem_init(&Ended, /*pshared=*/0, /*value=*/0);
  // One may have ended before the handler was there.
  if (catchSignal(SIGCHLD, [](int) { sem_post(&Ended); }))
    return;
  sys::TimePoint<> Deadline = std::chrono::system_clock::now() + Limit;
  timespec When = {
      sys::toTimeT(Deadline),
      (Deadline.time_since_epoch() % std::chrono::seconds(1)).count()};
  sem_timedwait(&Ended, &When);
}

void scythe::askProgramsToEnd() {
  for (pid_t Process : Unfinished)
    for (int Signal : {SIGTERM, SIGCONT})
      kill(Process, Signal);
}

void scythe::killPrograms() {
  for (pid_t Process : Unfinished) {
    kill(Process, SIGKILL);
    waitpid(Process, nullptr, 0);
  }
}
