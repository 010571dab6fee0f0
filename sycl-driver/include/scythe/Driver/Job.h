//===- Job.h - The plan is data ---------------------------------*- C++ -*-===//

#ifndef SCYTHE_DRIVER_JOB_H
#define SCYTHE_DRIVER_JOB_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <optional>
#include <string>
#include <vector>

namespace scythe {

struct Job {
  std::vector<std::string> Argv;
  /// A job waits for the earlier jobs that write its inputs. "-" among them is
  /// standard input.
  std::vector<std::string> Inputs;
  std::vector<std::string> Outputs;
  /// Completes "cannot ...". Empty if the program's own messages say enough.
  std::string Purpose = {};
  /// Neighbours with the same number make one result between them, all or
  /// nothing. They meet the same faults, so only the first to fail is heard.
  unsigned Unit = 0;
  /// An output of an earlier job, which asks for this one by writing to it. The
  /// job then starts at once, beside the other. If that one ends without
  /// asking, this one is not needed, and the other may have written its
  /// outputs.
  std::string OnlyIfNotEmpty = {};
  /// It takes less time than a new process would, so the driver does it itself.
  bool IsBrief = false;
};

using Plan = std::vector<Job>;

struct JobResult {
  /// Negative if it crashed or did not start.
  int Status = 0;
  std::string Output;
  std::string Errors;
};

/// The seam between the executor and the system.
class JobRunner {
public:
  virtual ~JobRunner() = default;
  virtual void start(const Job &J) = 0;
  /// Empty while the job runs.
  virtual std::optional<JobResult> collect(const Job &J) = 0;
  /// Until some job may have ended. \p Briefly is for one that may ask for
  /// another meanwhile.
  virtual void wait(bool Briefly) = 0;
  virtual bool hasContents(llvm::StringRef Path) = 0;
  virtual void discard(llvm::StringRef OutputPath) = 0;
  /// From a job's start until this call, its output goes if the command dies.
  virtual void keep(llvm::StringRef OutputPath) = 0;
};

/// What this executable does for a command, and the status that it exits with.
using MainFunction = int (*)(llvm::ArrayRef<const char *> Argv);

/// Runs jobs as processes, never through a shell. Those of \p Executable, which
/// is this one, run \p Main in a copy of this process.
std::unique_ptr<JobRunner> createProcessRunner(bool Verbose,
                                               llvm::StringRef Executable = "",
                                               MainFunction Main = nullptr);

/// Runs up to \p Slots jobs at once, and prints what they print in the order of
/// the plan. Returns the exit status.
int executePlan(llvm::ArrayRef<Job> Jobs, JobRunner &Runner, unsigned Slots,
                llvm::raw_ostream &Output, llvm::raw_ostream &Errors);

} // namespace scythe

#endif
