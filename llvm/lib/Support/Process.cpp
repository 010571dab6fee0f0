//===- Process.cpp - Other programs, and signals --------------------------===//

#include "scythe/Support/Process.h"

#include "scythe/Support/Files.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/raw_ostream.h"

#include <atomic>
#include <condition_variable>
#include <csignal>
#include <mutex>
#include <set>
#include <thread>

#include <semaphore.h>
#include <sys/mman.h>
#include <unistd.h>

using namespace llvm;
using namespace scythe;

namespace {

/// What an interrupt must clean up.
struct Leftovers {
  std::mutex Mutex;
  std::condition_variable ProgramEnded;
  std::set<sys::procid_t> Programs;
  std::set<std::string> Directories;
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
static Leftovers &leftovers() {
  static auto *Instance = new Leftovers;
  return *Instance;
}

/// The process is about to end, and has nothing more to say.
static void stopIfInterrupted(std::unique_lock<std::mutex> &Lock) {
  leftovers().ProgramEnded.wait(Lock, [] { return Interrupt == 0; });
}

static void awaitInterrupt() {
  sys::RetryAfterSignal(-1, sem_wait, &Interrupted);
  Leftovers &Left = leftovers();
  std::unique_lock Lock(Left.Mutex);
  for (sys::procid_t Program : Left.Programs)
    kill(Program, SIGTERM);
  // Until then, they could still write their outputs.
  Left.ProgramEnded.wait(Lock, [&] { return Left.Programs.empty(); });
  sys::RunInterruptHandlers();
  for (const std::string &Path : Left.Directories)
    consumeError(errorCodeToError(sys::fs::remove_directories(Path)));
  std::signal(Interrupt, SIG_DFL);
  std::raise(Interrupt);
}

void scythe::cleanUpOnInterrupt() {
  sem_init(&Interrupted, /*pshared=*/0, /*value=*/0);
  std::thread(awaitInterrupt).detach();
  auto Handler = [](int Caught) {
    Interrupt = Caught;
    sem_post(&Interrupted);
  };
  for (int Signal : {SIGHUP, SIGINT, SIGTERM})
    if (std::signal(Signal, Handler) == SIG_IGN)
      std::signal(Signal, SIG_IGN);
}

static void startAndWait(ArrayRef<std::string> Argv,
                         ArrayRef<std::optional<StringRef>> Redirects,
                         ArrayRef<std::string> Outputs, ProgramResult &Result) {
  Leftovers &Left = leftovers();
  std::unique_lock Lock(Left.Mutex);
  stopIfInterrupted(Lock);
  sys::ProcessInfo Program =
      sys::ExecuteNoWait(Argv[0], to_vector_of<StringRef>(Argv), std::nullopt,
                         Redirects, /*MemoryLimit=*/0, &Result.Problem);
  Result.Status = -1;
  if (Program.Pid == sys::ProcessInfo::InvalidPid)
    return;
  Left.Programs.insert(Program.Pid);
  Lock.unlock();
  Result.Status = sys::Wait(Program, std::nullopt, &Result.Problem).ReturnCode;
  Lock.lock();
  // A terminal signals both processes, and the other may end first.
  if (Interrupt != 0 || Result.Status != 0)
    for (const std::string &Path : Outputs)
      sys::RemoveFileOnSignal(Path);
  Left.Programs.erase(Program.Pid);
  Left.ProgramEnded.notify_all();
  stopIfInterrupted(Lock);
}

ProgramResult scythe::runProgram(ArrayRef<std::string> Argv,
                                 std::optional<StringRef> Input,
                                 ArrayRef<std::string> Outputs) {
  MemoryFile In, Output, Errors;
  if (Input) {
    raw_fd_ostream(In.Descriptor, /*shouldClose=*/false) << *Input;
    Input = In.Path;
  }
  ProgramResult Result;
  startAndWait(Argv, {Input, Output.Path, Errors.Path}, Outputs, Result);
  if (Error E = joinErrors(readFile(Output.Path).moveInto(Result.Output),
                           readFile(Errors.Path).moveInto(Result.Errors)))
    return {-1, "", "", toString(std::move(E))};
  return Result;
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
