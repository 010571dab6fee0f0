//===- Job.h - The plan is data ---------------------------------*- C++ -*-===//

#ifndef SCYTHE_DRIVER_JOB_H
#define SCYTHE_DRIVER_JOB_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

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
  /// Jobs with the same number make one output between them. They meet the same
  /// faults, so only the first to fail is heard.
  unsigned Unit = 0;
  /// If this input turns out empty, the job is not needed, and its outputs will
  /// not exist.
  std::string OnlyIfNotEmpty = {};
};

using Plan = std::vector<Job>;

struct JobResult {
  /// Negative if it crashed or did not start.
  int Status = 0;
  std::string Output;
  std::string Errors;
};

/// The seam between the executor and the system. Called on several threads.
class JobRunner {
public:
  virtual ~JobRunner() = default;
  virtual JobResult run(const Job &J) = 0;
  virtual void discard(llvm::StringRef OutputPath) = 0;
};

/// Runs jobs as processes, never through a shell.
std::unique_ptr<JobRunner> createProcessRunner(bool Verbose);

/// Runs up to \p Threads jobs at once (0 for one on each core), and prints what
/// they print in the order of the plan. Returns the exit status.
int executePlan(llvm::ArrayRef<Job> Jobs, JobRunner &Runner, unsigned Threads,
                llvm::raw_ostream &Output, llvm::raw_ostream &Errors);

} // namespace scythe

#endif
