//===- Executor.cpp - Run a plan in parallel ------------------------------===//

#include "scythe/Driver/Job.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/ThreadPool.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace scythe;

/// Empty if the job was skipped, because one of its inputs was not made.
using Outcome = std::shared_future<std::optional<JobResult>>;

static std::vector<Outcome> startAll(ArrayRef<Job> Jobs, JobRunner &Runner,
                                     ThreadPoolInterface &Pool) {
  std::vector<Outcome> Outcomes;
  StringMap<Outcome> Writers;
  for (const Job &J : Jobs) {
    std::vector<Outcome> Needed;
    for (const std::string &Input : J.Inputs)
      if (auto Writer = Writers.find(Input); Writer != Writers.end())
        Needed.push_back(Writer->second);

    // The pool starts jobs in order, so what one waits for is running already.
    Outcomes.push_back(
        Pool.async([&J, &Runner,
                    Needed = std::move(Needed)]() -> std::optional<JobResult> {
          for (const Outcome &Earlier : Needed)
            if (const std::optional<JobResult> &Result = Earlier.get();
                !Result || Result->Status != 0)
              return std::nullopt;
          return Runner.run(J);
        }));
    for (const std::string &Output : J.Outputs)
      if (Output != "-")
        Writers[Output] = Outcomes.back();
  }
  return Outcomes;
}

int scythe::executePlan(ArrayRef<Job> Jobs, JobRunner &Runner, unsigned Threads,
                        raw_ostream &Output, raw_ostream &Errors) {
  DefaultThreadPool Pool(hardware_concurrency(Threads));
  std::vector<Outcome> Outcomes = startAll(Jobs, Runner, Pool);

  int Status = 0;
  DenseSet<unsigned> FailedUnits;
  for (auto [J, Pending] : zip_equal(Jobs, Outcomes)) {
    const std::optional<JobResult> &Result = Pending.get();
    if (!Result || FailedUnits.contains(J.Unit))
      continue;
    Output << Result->Output;
    Output.flush();
    Errors << Result->Errors;
    if (Result->Status == 0)
      continue;
    if (!J.Purpose.empty())
      Errors << "note: cannot " << J.Purpose << '\n';
    FailedUnits.insert(J.Unit);
    if (Status == 0)
      Status = std::max(Result->Status, 1);
  }

  // An old or partial output must not pass for the new one.
  for (const Job &J : Jobs)
    if (FailedUnits.contains(J.Unit))
      for (const std::string &Path : J.Outputs)
        Runner.discard(Path);
  return Status;
}
