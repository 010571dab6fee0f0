//===- Janitor.cpp - Clean up after a command that dies -------------------===//
//
// The command's processes append to a journal in memory, which the janitor
// reads only when the command has died. So it sleeps through one that ends
// well.
//
//===----------------------------------------------------------------------===//

#include "scythe/Support/Janitor.h"

#include "scythe/Support/Files.h"
#include "scythe/Support/Jobserver.h"
#include "scythe/Support/OpenFile.h"
#include "scythe/Support/Process.h"
#include "scythe/Support/Signals.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"

#include <set>

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>

using namespace llvm;
using namespace scythe;

/// Each record is '+' or '-', a Leftover, a name and a null character.
static OpenFile Journal;
/// Every process of the command inherits the pipe's writing end, so the other
/// end tells when the last has gone.
static OpenFile PipeReader, PipeWriter;
static pid_t JanitorProcess = 0;

/// How long the command's other processes get to end.
static constexpr int GraceMilliseconds = 1000;

/// Tells the janitor to begin. No user would send it.
static int summons() { return SIGRTMIN; }

static void record(char Sign, Leftover Kind, StringRef Name) {
  if (!Journal)
    return;
  // Clang's -working-directory moves the command, but not the janitor.
  SmallString<128> Whole(Name);
  if (Kind != Leftover::Token && sys::fs::make_absolute(Whole))
    return;
  std::string Record = {Sign, static_cast<char>(Kind)};
  Record += Whole;
  sys::RetryAfterSignal(-1, write, Journal.get(), Record.c_str(),
                        Record.size() + 1);
}

void Janitor::watch(Leftover Kind, StringRef Name) { record('+', Kind, Name); }

void Janitor::forget(Leftover Kind, StringRef Name) { record('-', Kind, Name); }

static std::vector<std::string> findLeftovers(Leftover Kind) {
  std::string Text = expectedToOptional(readFile(Journal.path())).value_or("");
  std::multiset<StringRef> Names;
  // A limit on the size of files may have cut the last record short.
  for (StringRef Record :
       split(StringRef(Text).take_front(Text.rfind('\0') + 1), '\0')) {
    if (Record.empty() || Record[1] != static_cast<char>(Kind))
      continue;
    if (Record[0] == '+')
      Names.insert(Record.substr(2));
    else if (auto Found = Names.find(Record.substr(2)); Found != Names.end())
      Names.erase(Found);
  }
  return {Names.begin(), Names.end()};
}

static void returnTokens() {
  for (const std::string &Token : findLeftovers(Leftover::Token))
    if (std::optional<Jobserver> Make = Jobserver::connect())
      Make->release(Token[0]);
}

static void awaitOtherProcesses() {
  PipeWriter = OpenFile();
  pollfd End = {PipeReader.get(), POLLIN, 0};
  poll(&End, 1, GraceMilliseconds);
}

/// The janitor's whole life, with every signal blocked.
[[noreturn]] static void serve(pid_t Command) {
  // So that "killall clang++" spares it.
  prctl(PR_SET_NAME, "scythe-janitor");
  PipeWriter = OpenFile();
  sigset_t Summons = onlySignal(summons());
  if (signalWhenOrphaned(summons(), Command))
    sys::RetryAfterSignal(-1, sigwaitinfo, &Summons, nullptr);

  // At once: whoever killed the command has already gone on.
  for (const std::string &Path : findLeftovers(Leftover::Output)) {
    removeOutput(Path);
    removeDrafts(Path);
  }
  // Until then, they could still write. A living command has waited itself.
  if (getppid() != Command)
    awaitOtherProcesses();
  for_each(findLeftovers(Leftover::File), removeOutput);
  for (const std::string &Path : findLeftovers(Leftover::Directory))
    consumeError(errorCodeToError(sys::fs::remove_directories(Path)));
  returnTokens();
  std::_Exit(0);
}

Janitor::Janitor() {
  int Pipe[2];
  if (Journal || pipe(&Pipe[0]) != 0)
    return;
  PipeReader = OpenFile(Pipe[0]);
  PipeWriter = OpenFile(Pipe[1]);
  fcntl(PipeReader.get(), F_SETFD, FD_CLOEXEC);
  Journal = OpenFile(memfd_create("scythe-journal", MFD_CLOEXEC));
  fcntl(Journal.get(), F_SETFL, O_APPEND);

  BlockedSignals Blocked;
  pid_t Command = getpid();
  JanitorProcess = fork();
  if (JanitorProcess == 0)
    serve(Command);
  IsInCharge = JanitorProcess > 0;
  // Build tools kill a command's whole process group.
  if (IsInCharge)
    setpgid(JanitorProcess, JanitorProcess);
}

static void endJanitor(int Signal) {
  kill(JanitorProcess, Signal);
  waitpid(JanitorProcess, nullptr, 0);
}

Janitor::~Janitor() {
  if (!IsInCharge)
    return;
  BlockedSignals Blocked;
  // Those of a job that was killed.
  returnTokens();
  endJanitor(SIGKILL);
  restoreSignalActions();
  for (OpenFile *File : {&Journal, &PipeReader, &PipeWriter})
    *File = OpenFile();
}

/// The command stands still meanwhile, and so makes no new leftover.
static void handleInterrupt(int Signal) {
  // A container's first process may never reap the programs' own children.
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  askProgramsToEnd();
  awaitOtherProcesses();
  killPrograms();
  endJanitor(summons());
  while (waitpid(-1, nullptr, WNOHANG) > 0)
    continue;
  dieOf(Signal);
}

void Janitor::delayInterrupts() const {
  if (IsInCharge)
    for (int Signal : {SIGHUP, SIGINT, SIGPIPE, SIGQUIT, SIGTERM})
      catchSignal(Signal, handleInterrupt);
}
