//===- Process.cpp - Other programs, and signals --------------------------===//

#include "scythe/Support/Process.h"

#include "scythe/Support/Files.h"
#include "scythe/Support/OpenFile.h"
#include "llvm/Support/Chrono.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/raw_ostream.h"

#include <atomic>
#include <csignal>
#include <map>
#include <mutex>
#include <set>
#include <thread>

#include <semaphore.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;
using namespace scythe;

namespace {

/// What an interrupt must clean up.
struct Leftovers {
  std::mutex Mutex;
  /// Each with its outputs.
  std::map<sys::procid_t, std::vector<std::string>> Programs;
  std::set<std::string> Files;
  std::set<std::string> Directories;
  std::map<int, struct sigaction> EarlierActions;
};

class MemoryFile {
public:
  MemoryFile() = default;
  MemoryFile(const MemoryFile &) = delete;
  MemoryFile &operator=(const MemoryFile &) = delete;
  ~MemoryFile() { close(Descriptor); }

  const int Descriptor = memfd_create("scythe", MFD_CLOEXEC);
  const std::string Path = "/proc/self/fd/" + std::to_string(Descriptor);
};

} // namespace

static std::atomic<int> Interrupt = 0;
static sem_t Interrupted;

/// Never destroyed, since a signal may come while the process exits.
static Leftovers *&currentLeftovers() {
  static auto *Instance = new Leftovers;
  return Instance;
}

static Leftovers &leftovers() { return *currentLeftovers(); }

/// The process is about to end, and has nothing more to say.
static void stopIfInterrupted(std::unique_lock<std::mutex> &Lock) {
  if (Interrupt == 0)
    return;
  Lock.unlock();
  while (true)
    pause();
}

static void awaitInterrupt() {
  sys::RetryAfterSignal(-1, sem_wait, &Interrupted);
  Leftovers &Left = leftovers();
  std::scoped_lock Lock(Left.Mutex);
  for (sys::procid_t Program : make_first_range(Left.Programs))
    kill(Program, SIGTERM);
  for (const auto &[Program, Outputs] : Left.Programs) {
    // Until then, it could still write them.
    sys::RetryAfterSignal(-1, waitpid, Program, nullptr, 0);
    Left.Files.insert(Outputs.begin(), Outputs.end());
  }
  for (const std::string &Path : Left.Files)
    sys::RemoveFileOnSignal(Path);
  sys::RunInterruptHandlers();
  for (const std::string &Path : Left.Directories)
    consumeError(errorCodeToError(sys::fs::remove_directories(Path)));
  std::signal(Interrupt, SIG_DFL);
  std::raise(Interrupt);
}

void scythe::cleanUpOnInterrupt() {
  if (leftovers().EarlierActions.count(SIGTERM) != 0)
    return;
  sem_init(&Interrupted, /*pshared=*/0, /*value=*/0);
  std::thread(awaitInterrupt).detach();
  auto Handler = [](int Caught) {
    Interrupt = Caught;
    sem_post(&Interrupted);
  };
  for (int Signal : {SIGHUP, SIGINT, SIGTERM}) {
    struct sigaction &Earlier = leftovers().EarlierActions[Signal];
    sigaction(Signal, nullptr, &Earlier);
    if (Earlier.sa_handler != SIG_IGN)
      std::signal(Signal, Handler);
  }
}

void scythe::removeOnInterrupt(StringRef Path) {
  std::scoped_lock Lock(leftovers().Mutex);
  leftovers().Files.emplace(Path);
}

/// In a forked process: what its parent must clean up is not its own.
static void disownLeftovers() {
  for (const auto &[Signal, Action] : leftovers().EarlierActions)
    sigaction(Signal, &Action, nullptr);
  currentLeftovers() = new Leftovers;
}

struct Program::State {
  bool HasInput;
  std::vector<std::string> Outputs;
  MemoryFile In = {}, Output = {}, Errors = {};
  sys::ProcessInfo Process = {};
  /// Of what ran in this process, or did not start.
  int Status = -1;
  std::string Problem = {};

  bool hasStarted() const {
    return Process.Pid != sys::ProcessInfo::InvalidPid;
  }
  void launch(function_ref<sys::ProcessInfo()> Create);
};

void Program::State::launch(function_ref<sys::ProcessInfo()> Create) {
  Leftovers &Left = leftovers();
  std::unique_lock Lock(Left.Mutex);
  stopIfInterrupted(Lock);
  Process = Create();
  if (hasStarted())
    Left.Programs[Process.Pid] = Outputs;
}

Program::Program(std::optional<StringRef> Input, ArrayRef<std::string> Outputs)
    : Self(new State{Input.has_value(), Outputs}) {
  if (Input)
    raw_fd_ostream(Self->In.Descriptor, /*shouldClose=*/false) << *Input;
}

Program::~Program() = default;

void Program::start(ArrayRef<std::string> Argv) {
  std::optional<StringRef> Input;
  if (Self->HasInput)
    Input = Self->In.Path;
  Self->launch([&] {
    return sys::ExecuteNoWait(Argv[0], to_vector_of<StringRef>(Argv),
                              std::nullopt,
                              {Input, Self->Output.Path, Self->Errors.Path},
                              /*MemoryLimit=*/0, &Self->Problem);
  });
}

void Program::start(function_ref<int()> Main) {
  outs().flush();
  Self->launch([&] {
    // Until the copy has its own handlers, a signal to it would be lost.
    sigset_t All, Before;
    sigfillset(&All);
    pthread_sigmask(SIG_BLOCK, &All, &Before);
    pid_t Child = fork();
    if (Child < 0)
      Self->Problem = sys::StrError();
    else if (Child == 0)
      disownLeftovers();
    pthread_sigmask(SIG_SETMASK, &Before, nullptr);
    if (Child != 0) {
      sys::ProcessInfo Started;
      Started.Pid = Started.Process = std::max(Child, 0);
      return Started;
    }

    if (Self->HasInput) {
      lseek(Self->In.Descriptor, 0, SEEK_SET);
      dup2(Self->In.Descriptor, STDIN_FILENO);
    }
    dup2(Self->Output.Descriptor, STDOUT_FILENO);
    dup2(Self->Errors.Descriptor, STDERR_FILENO);
    int Status = Main();
    // The static objects are the parent's to destroy.
    outs().flush();
    std::fflush(nullptr);
    std::_Exit(Status);
  });
}

void Program::run(function_ref<int()> Main) {
  outs().flush();
  OpenFile Output(dup(STDOUT_FILENO));
  OpenFile Errors(dup(STDERR_FILENO));
  dup2(Self->Output.Descriptor, STDOUT_FILENO);
  dup2(Self->Errors.Descriptor, STDERR_FILENO);
  Self->Status = Main();
  outs().flush();
  dup2(Output.get(), STDOUT_FILENO);
  dup2(Errors.get(), STDERR_FILENO);
}

bool Program::hasEnded() const {
  siginfo_t Info = {};
  return !Self->hasStarted() ||
         waitid(P_PID, Self->Process.Pid, &Info, WEXITED | WNOWAIT | WNOHANG) ||
         Info.si_pid != 0;
}

void scythe::awaitAnyProgram(std::chrono::milliseconds Limit) {
  static sem_t Ended;
  if (auto [Earlier, IsFirst] = leftovers().EarlierActions.try_emplace(SIGCHLD);
      IsFirst) {
    // One may have ended already.
    sem_init(&Ended, /*pshared=*/0, /*value=*/1);
    sigaction(SIGCHLD, nullptr, &Earlier->second);
    std::signal(SIGCHLD, [](int) { sem_post(&Ended); });
  }
  sys::TimePoint<> Deadline = std::chrono::system_clock::now() + Limit;
  timespec When = {
      sys::toTimeT(Deadline),
      (Deadline.time_since_epoch() % std::chrono::seconds(1)).count()};
  sem_timedwait(&Ended, &When);
}

ProgramResult Program::finish() {
  ProgramResult Result = {Self->Status, "", "", Self->Problem};
  if (Self->hasStarted())
    Result.Status =
        sys::Wait(Self->Process, std::nullopt, &Result.Problem).ReturnCode;

  Leftovers &Left = leftovers();
  std::unique_lock Lock(Left.Mutex);
  // A terminal signals both processes, and the other may end first.
  if (Interrupt != 0 || Result.Status != 0)
    Left.Files.insert(Self->Outputs.begin(), Self->Outputs.end());
  Left.Programs.erase(Self->Process.Pid);
  stopIfInterrupted(Lock);
  Lock.unlock();

  if (Error E = joinErrors(readFile(Self->Output.Path).moveInto(Result.Output),
                           readFile(Self->Errors.Path).moveInto(Result.Errors)))
    return {-1, "", "", toString(std::move(E))};
  return Result;
}

ProgramResult scythe::runProgram(ArrayRef<std::string> Argv,
                                 std::optional<StringRef> Input) {
  Program Other(Input);
  Other.start(Argv);
  return Other.finish();
}

Expected<std::unique_ptr<TemporaryDirectory>> TemporaryDirectory::create() {
  std::scoped_lock Lock(leftovers().Mutex);
  SmallString<128> Path;
  if (std::error_code Code = sys::fs::createUniqueDirectory("scythe", Path))
    return cannotCreateTemporary(Code);
  leftovers().Directories.emplace(Path);
  return std::unique_ptr<TemporaryDirectory>(new TemporaryDirectory(Path));
}

TemporaryDirectory::~TemporaryDirectory() {
  std::scoped_lock Lock(leftovers().Mutex);
  consumeError(errorCodeToError(sys::fs::remove_directories(Path)));
  leftovers().Directories.erase(Path);
}
