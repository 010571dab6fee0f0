//===- ProcessRunner.cpp - Run a job as a process -------------------------===//

#include "scythe/Driver/Job.h"

#include "scythe/Support/Files.h"
#include "scythe/Support/Process.h"
#include "llvm/Support/FileSystem.h"

#include <csignal>
#include <cstring>
#include <mutex>

using namespace llvm;
using namespace scythe;

namespace {

class ProcessRunner final : public JobRunner {
public:
  explicit ProcessRunner(bool Verbose) : Verbose(Verbose) {}

  JobResult run(const Job &J) override {
    JobResult Result;
    if (uint64_t Size = 0; !J.OnlyIfNotEmpty.empty() &&
                           !sys::fs::file_size(J.OnlyIfNotEmpty, Size) &&
                           Size == 0) {
      for (const std::string &Path : J.Outputs)
        discard(Path);
      return Result;
    }
    if (Verbose)
      Result.Errors = formatCommand(J.Argv);
    if (Error E = execute(J, Result)) {
      Result.Errors += "error: " + toString(std::move(E)) + "\n";
      Result.Status = -1;
    }
    return Result;
  }

  void discard(StringRef Path) override {
    // Never a device such as /dev/null.
    if (sys::fs::is_regular_file(Path))
      consumeError(errorCodeToError(sys::fs::remove(Path)));
  }

private:
  Error execute(const Job &J, JobResult &Result);
  Expected<StringRef> readStandardInput();

  bool Verbose;
  std::mutex InputMutex;
  bool HasReadInput = false;
  std::string StandardInput;
};

} // namespace

/// Every pass reads the source, and a pipe can be read once.
Expected<StringRef> ProcessRunner::readStandardInput() {
  std::scoped_lock Lock(InputMutex);
  if (!std::exchange(HasReadInput, true))
    if (Error E = readFile("-").moveInto(StandardInput))
      return E;
  return StandardInput;
}

Error ProcessRunner::execute(const Job &J, JobResult &Result) {
  TemporaryFiles Temporaries;
  std::vector<std::string> Argv = J.Argv;
  if (Error E = shortenCommand(Argv, Temporaries))
    return E;
  std::optional<StringRef> Input;
  if (is_contained(J.Inputs, "-"))
    if (Error E = readStandardInput().moveInto(Input))
      return E;

  ProgramResult Ran = runProgram(Argv, Input, J.Outputs);
  Result = {Ran.Status, std::move(Ran.Output), Result.Errors + Ran.Errors};
  // A program that maps its output dies so when there is no room for it.
  if (StringRef(Ran.Problem).starts_with(strsignal(SIGBUS)))
    Ran.Problem += "; is the disk full?";
  if (Ran.Status < 0)
    return createStringError("'" + Argv[0] + "' failed: " + Ran.Problem);
  return Error::success();
}

std::unique_ptr<JobRunner> scythe::createProcessRunner(bool Verbose) {
  return std::make_unique<ProcessRunner>(Verbose);
}
