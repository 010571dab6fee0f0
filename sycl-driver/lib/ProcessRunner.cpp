//===- ProcessRunner.cpp - Run a job as a process -------------------------===//

#include "scythe/Driver/Job.h"

#include "scythe/Support/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"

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
  Expected<std::string> copyStandardInput(TemporaryFiles &Temporaries);

  bool Verbose;
  std::mutex InputMutex;
  std::optional<std::string> StandardInput;
};

} // namespace

/// Every pass reads the source, and a pipe can be read once.
Expected<std::string>
ProcessRunner::copyStandardInput(TemporaryFiles &Temporaries) {
  std::scoped_lock Lock(InputMutex);
  if (!StandardInput)
    if (Error E = readFile("-").moveInto(StandardInput))
      return E;
  return Temporaries.createWith("stdin", StandardInput.value_or(""));
}

Error ProcessRunner::execute(const Job &J, JobResult &Result) {
  TemporaryFiles Temporaries;
  std::vector<std::string> Argv = J.Argv;
  if (!sys::commandLineFitsWithinSystemLimits(Argv[0],
                                              to_vector_of<StringRef>(Argv))) {
    Expected<std::string> Path = Temporaries.createWith(
        "response", formatCommand(ArrayRef(Argv).drop_front()));
    if (!Path)
      return Path.takeError();
    Argv = {J.Argv[0], "@" + *Path};
  }

  std::optional<std::string> Input;
  if (is_contained(J.Inputs, "-"))
    if (Error E = copyStandardInput(Temporaries).moveInto(Input))
      return E;
  std::string OutputPath, ErrorPath;
  for (std::string *Path : {&OutputPath, &ErrorPath})
    if (Error E = Temporaries.create("job", "log").moveInto(*Path))
      return E;

  std::string Problem;
  Result.Status =
      sys::ExecuteAndWait(Argv[0], to_vector_of<StringRef>(Argv), std::nullopt,
                          {Input, OutputPath, ErrorPath}, 0, 0, &Problem);

  std::string Printed;
  if (Error E = joinErrors(readFile(OutputPath).moveInto(Result.Output),
                           readFile(ErrorPath).moveInto(Printed)))
    return E;
  Result.Errors += Printed;
  if (Result.Status < 0)
    return createStringError("'" + Argv[0] + "' failed: " + Problem);
  return Error::success();
}

std::unique_ptr<JobRunner> scythe::createProcessRunner(bool Verbose) {
  return std::make_unique<ProcessRunner>(Verbose);
}
