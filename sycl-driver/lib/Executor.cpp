//===- Executor.cpp - Run a plan in parallel ------------------------------===//
//
// One thread starts every job, so that a job can be a copy of this process.
//
//===----------------------------------------------------------------------===//

#include "scythe/Driver/Job.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace scythe;

namespace {

struct Step {
  const Job &Work;
  /// The steps that write its inputs, and the one that may ask for it.
  std::vector<const Step *> Needed = {};
  const Step *Asker = nullptr;
  /// A step is skipped if one of its inputs was not made.
  enum : uint8_t { Waiting, Running, Ended, Skipped } State = Waiting;
  JobResult Result = {};

  bool isOver() const { return State == Ended || State == Skipped; }
  bool hasFailed() const { return State == Skipped || Result.Status != 0; }
};

class Executor {
public:
  Executor(ArrayRef<Job> Jobs, JobRunner &Runner, unsigned Slots);
  int run(raw_ostream &Output, raw_ostream &Errors);

private:
  void advance(Step &S);
  void report(const Step &S, raw_ostream &Output, raw_ostream &Errors);
  void settleUnit(ArrayRef<Step> Over);

  JobRunner &Runner;
  unsigned FreeSlots;
  std::vector<Step> Steps;
  /// Whether a step could start as soon as a running one asks for it.
  bool MayBeAsked = false;
  DenseSet<unsigned> FailedUnits;
  DenseMap<unsigned, std::string> HeardOfUnits;
  int Status = 0;
};

} // namespace

Executor::Executor(ArrayRef<Job> Jobs, JobRunner &Runner, unsigned Slots)
    : Runner(Runner), FreeSlots(Slots) {
  Steps.reserve(Jobs.size());
  StringMap<const Step *> Writers;
  for (const Job &J : Jobs) {
    Step &S = Steps.emplace_back(Step{J});
    for (const std::string &Input : J.Inputs)
      if (const Step *Writer = Writers.lookup(Input))
        S.Needed.push_back(Writer);
    S.Asker = Writers.lookup(J.OnlyIfNotEmpty);
    for (const std::string &Output : J.Outputs)
      if (Output != "-")
        Writers[Output] = &S;

    // What an earlier command left must not pass for this one's.
    if (S.Asker) {
      Runner.discard(J.OnlyIfNotEmpty);
      for (const std::string &Output : J.Outputs)
        Runner.discard(Output);
    }
  }
}

/// Starts a waiting step, or settles that it never will start, if it is time.
void Executor::advance(Step &S) {
  if (any_of(S.Needed, std::mem_fn(&Step::hasFailed)) ||
      (S.Asker && S.Asker->hasFailed())) {
    S.State = Step::Skipped;
    return;
  }
  if (FreeSlots == 0 || !all_of(S.Needed, std::mem_fn(&Step::isOver)) ||
      (S.Asker && S.Asker->State == Step::Waiting))
    return;
  if (!S.Asker || Runner.hasContents(S.Work.OnlyIfNotEmpty)) {
    Runner.start(S.Work);
    S.State = Step::Running;
    --FreeSlots;
  } else if (S.Asker->isOver()) {
    S.State = Step::Ended;
  } else {
    MayBeAsked = true;
  }
}

/// Parts what a job printed: each warning with its include stack and its notes.
static SmallVector<StringRef> splitAtWarnings(StringRef Text) {
  SmallVector<StringRef> Pieces;
  const char *Start = Text.begin();
  bool InStack = false;
  for (StringRef Line : split(Text, '\n')) {
    bool IsOfStack = Line.starts_with("In file included from ");
    if (!InStack && (IsOfStack || Line.contains("warning: ") ||
                     Line.ends_with(" generated."))) {
      Pieces.emplace_back(Start, Line.begin() - Start);
      Start = Line.begin();
    }
    InStack = IsOfStack;
  }
  Pieces.emplace_back(Start, Text.end() - Start);
  return Pieces;
}

void Executor::report(const Step &S, raw_ostream &Output, raw_ostream &Errors) {
  if (FailedUnits.contains(S.Work.Unit))
    return;
  Output << S.Result.Output;
  Output.flush();
  // Every pass meets a #warning that is under no condition.
  std::string &Heard = HeardOfUnits[S.Work.Unit];
  SmallVector<StringRef> Pieces = splitAtWarnings(S.Result.Errors);
  erase_if(Pieces,
           [&](StringRef Piece) { return StringRef(Heard).contains(Piece); });
  // In one write, which neither "| head" nor another command can cut into.
  Errors << join(Pieces, "");
  Heard += S.Result.Errors;
  if (S.Result.Status == 0)
    return;
  if (!S.Work.Purpose.empty())
    Errors << "note: cannot " << S.Work.Purpose << '\n';
  FailedUnits.insert(S.Work.Unit);
  if (Status == 0)
    Status = std::max(S.Result.Status, 1);
}

/// \p Over ends with the last step of a unit.
void Executor::settleUnit(ArrayRef<Step> Over) {
  unsigned Unit = Over.back().Work.Unit;
  while (!Over.empty() && Over.back().Work.Unit == Unit)
    for (const std::string &Path : Over.consume_back().Work.Outputs)
      // An old or partial output must not pass for the new one.
      if (FailedUnits.contains(Unit))
        Runner.discard(Path);
      else
        Runner.keep(Path);
}

int Executor::run(raw_ostream &Output, raw_ostream &Errors) {
  for (MutableArrayRef<Step> Rest = Steps; !Rest.empty();) {
    for (Step &S : Rest)
      if (S.State == Step::Running)
        if (std::optional<JobResult> Result = Runner.collect(S.Work)) {
          S.Result = std::move(*Result);
          S.State = Step::Ended;
          ++FreeSlots;
        }
    MayBeAsked = false;
    for (Step &S : Rest)
      if (S.State == Step::Waiting)
        advance(S);
    while (!Rest.empty() && Rest.front().isOver()) {
      const Step &S = Rest.consume_front();
      report(S, Output, Errors);
      if (Rest.empty() || Rest.front().Work.Unit != S.Work.Unit)
        settleUnit(ArrayRef(Steps).drop_back(Rest.size()));
    }
    if (!Rest.empty())
      Runner.wait(MayBeAsked);
  }
  return Status;
}

int scythe::executePlan(ArrayRef<Job> Jobs, JobRunner &Runner, unsigned Slots,
                        raw_ostream &Output, raw_ostream &Errors) {
  return Executor(Jobs, Runner, Slots).run(Output, Errors);
}
