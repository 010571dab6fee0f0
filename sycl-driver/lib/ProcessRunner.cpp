//===- ProcessRunner.cpp - Run a job as a process -------------------------===//

#include "scythe/Driver/Job.h"

#include "scythe/Driver/Tools.h"
#include "scythe/Support/Files.h"
#include "scythe/Support/Janitor.h"
#include "scythe/Support/Process.h"
#include "scythe/Support/ResponseFiles.h"
#include "scythe/Support/TemporaryFiles.h"
#include "scythe/Support/ToolOutput.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

#include <map>

using namespace llvm;
using namespace scythe;
using namespace std::chrono_literals;

namespace {

/// A file that a job writes in place of a standard stream.
struct Diversion {
  std::string Path;
  std::string JobResult::*Stream;
};

struct StartedJob {
  std::vector<Diversion> Diversions;
  std::unique_ptr<TemporaryDirectory> ResponseFile;
  std::unique_ptr<Program> Process;
  /// Why there is no process.
  std::string Problem;

  bool hasEnded() const { return !Process || Process->hasEnded(); }
};

class ProcessRunner final : public JobRunner {
public:
  ProcessRunner(bool Verbose, StringRef Executable, MainFunction Main)
      : Verbose(Verbose), Executable(Executable), Main(Main) {}

  void start(const Job &J) override {
    StartedJob &New = Started[&J];
    New.Problem = toString(launch(J, New));
  }

  std::optional<JobResult> collect(const Job &J) override;

  void wait(bool Briefly) override {
    if (none_of(make_second_range(Started), std::mem_fn(&StartedJob::hasEnded)))
      awaitAnyProgram(Briefly ? 2ms : 100ms);
  }

  bool hasContents(StringRef Path) override {
    uint64_t Size = 0;
    return !sys::fs::file_size(Path, Size) && Size != 0;
  }

  void discard(StringRef Path) override { removeOutput(Path); }

  void keep(StringRef Path) override {
    Janitor::forget(Leftover::Output, Path);
  }

private:
  Error launch(const Job &J, StartedJob &New);

  bool Verbose;
  std::string Executable;
  MainFunction Main;
  std::map<const Job *, StartedJob> Started;
  /// Every pass reads the source, and a pipe can be read once.
  std::optional<std::string> StandardInput;
};

} // namespace

/// Empty unless \p Word, after \p Previous, tells Clang or a linker where to
/// write.
static StringRef findOutput(StringRef Previous, StringRef Word) {
  if (is_contained({"-o", "-dependency-file", "-dependency-dot",
                    "-header-include-file", "-serialize-diagnostic-file",
                    "-opt-record-file", "-split-dwarf-output", "-Map", "--Map"},
                   Previous))
    return Word;
  for (StringRef Flag : {"-fmodule-output=", "-fthin-link-bitcode=",
                         "-stats-file=", "-Map=", "--Map=", "-out:"})
    if (Word.consume_front(Flag))
      return Word;
  return "";
}

/// A job's standard streams are files in memory. A tool would replace a link to
/// one, as it does any regular file, or write over what it has printed there.
static std::vector<Diversion> divertStreams(MutableArrayRef<std::string> Argv) {
  std::vector<Diversion> Diversions;
  // These know a stream when they see one.
  if (Argv.size() > 1 && isOwnJob(Argv[1]))
    return Diversions;
  for (auto [Previous, Word] : zip(Argv, drop_begin(Argv))) {
    StringRef Path = findOutput(Previous, Word);
    int Descriptor = Path.empty() ? -1 : findDescriptor(Path).value_or(-1);
    if (Descriptor != STDOUT_FILENO && Descriptor != STDERR_FILENO)
      continue;
    Diversions.push_back({temporaryPath("stream", ".out"),
                          Descriptor == STDOUT_FILENO ? &JobResult::Output
                                                      : &JobResult::Errors});
    Word.replace(Word.size() - Path.size(), Path.size(),
                 Diversions.back().Path);
  }
  return Diversions;
}

static Error readDiverted(ArrayRef<Diversion> Diversions, StringRef Tool,
                          JobResult &Result) {
  for (const auto &[Path, Stream] : Diversions) {
    if (!sys::fs::exists(Path))
      continue;
    Expected<std::string> Contents = readFile(Path);
    if (!Contents)
      return Contents.takeError();
    if (isCutShort(*Contents))
      return wroteOnlyPart(Tool, Path);
    Result.*Stream += *Contents;
  }
  return Error::success();
}

Error ProcessRunner::launch(const Job &J, StartedJob &New) {
  std::optional<StringRef> Input;
  if (is_contained(J.Inputs, "-")) {
    if (!StandardInput)
      if (Error E = readFile("-").moveInto(StandardInput))
        return E;
    Input = StandardInput;
  }

  std::vector<std::string> Argv = J.Argv;
  New.Diversions = divertStreams(Argv);
  bool IsOwn = Argv[0] == Executable;
  if (!IsOwn)
    if (Error E = shortenCommand(Argv).moveInto(New.ResponseFile))
      return E;
  for (const std::string &Path : J.Outputs)
    if (Path != "-")
      Janitor::watch(Leftover::Output, Path);
  New.Process = std::make_unique<Program>(Input);
  auto RunOwn = [&] {
    return Main(
        map_to_vector(Argv, [](const std::string &A) { return A.c_str(); }));
  };
  if (!IsOwn)
    New.Process->start(Argv);
  else if (J.IsBrief)
    New.Process->run(RunOwn);
  else
    New.Process->start(RunOwn);
  return Error::success();
}

static Error checkOutputs(const Job &J) {
  for (const std::string &Path : J.Outputs)
    if (sys::fs::is_regular_file(Path) && !findDescriptor(Path))
      if (auto File = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                            /*RequiresNullTerminator=*/false);
          File && isCutShort((*File)->getBuffer()))
        return wroteOnlyPart(J.Argv[0], Path);
  return Error::success();
}

std::optional<JobResult> ProcessRunner::collect(const Job &J) {
  StartedJob &Known = Started.at(&J);
  if (!Known.hasEnded())
    return std::nullopt;
  JobResult Result = {-1, "", ""};
  std::string Problem = Known.Problem;
  if (Known.Process) {
    ProgramResult Ran = Known.Process->finish();
    Result = {Ran.Status, std::move(Ran.Output), std::move(Ran.Errors)};
    if (!Ran.Problem.empty())
      Problem = "'" + J.Argv[0] + "' failed: " + Ran.Problem;
  }
  Error Faults = readDiverted(Known.Diversions, J.Argv[0], Result);
  if (Result.Status == 0 && J.Argv[0] != Executable)
    Faults = joinErrors(std::move(Faults), checkOutputs(J));
  if (std::string Fault = toString(std::move(Faults));
      Result.Status == 0 && !Fault.empty()) {
    Problem = Fault;
    Result.Status = 1;
  }
  if (Result.Status != 0)
    for_each(J.Outputs, removeDrafts);
  Started.erase(&J);
  if (Verbose)
    Result.Errors.insert(0, formatCommand(J.Argv));
  if (!Problem.empty())
    Result.Errors += "error: " + Problem + "\n";
  return Result;
}

std::unique_ptr<JobRunner> scythe::createProcessRunner(bool Verbose,
                                                       StringRef Executable,
                                                       MainFunction Main) {
  return std::make_unique<ProcessRunner>(Verbose, Executable, Main);
}
