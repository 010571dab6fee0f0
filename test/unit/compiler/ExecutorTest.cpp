#include "scythe/Driver/Job.h"
#include "llvm/Support/raw_ostream.h"

#include <gmock/gmock.h>

#include <csignal>
#include <map>
#include <set>

using namespace scythe;
using testing::ElementsAre;
using testing::UnorderedElementsAre;

namespace {

/// A job prints its name, and fails if that starts with "bad". One that "waits"
/// lasts until one that "releases" has ended. One that "asks" also fills its
/// output as it starts.
class FakeRunner : public JobRunner {
public:
  void start(const Job &J) override {
    MostAtOnce = std::max(MostAtOnce, ++Running);
    if (J.Argv[0] == "asks")
      Filled.insert(J.Outputs[0]);
  }

  std::optional<JobResult> collect(const Job &J) override {
    const std::string &Name = J.Argv[0];
    if ((Name == "waits" || Name == "asks") &&
        !llvm::is_contained(Ran, "releases"))
      return std::nullopt;
    Ran.push_back(Name);
    --Running;
    return JobResult{llvm::StringRef(Name).starts_with("bad") ? 3 : 0, "",
                     Name + ";"};
  }

  void wait(bool /*Briefly*/) override {}

  bool hasContents(llvm::StringRef Path) override {
    return Filled.count(Path.str()) != 0;
  }

  void discard(llvm::StringRef Path) override {
    Filled.erase(Path.str());
    Discarded.push_back(Path.str());
  }

  void keep(llvm::StringRef Path) override { Kept[Path.str()] = Ran.size(); }

  int execute(const Plan &Jobs) {
    llvm::raw_string_ostream OS(Printed);
    return executePlan(Jobs, *this, /*Slots=*/2, llvm::nulls(), OS);
  }

  std::vector<std::string> Ran;
  std::vector<std::string> Discarded;
  /// With how many jobs had ended by then.
  std::map<std::string, size_t> Kept;
  std::set<std::string> Filled;
  std::string Printed;
  int Running = 0;
  int MostAtOnce = 0;
};

JobResult run(const Job &J, MainFunction Main = nullptr) {
  JobResult Result;
  llvm::raw_string_ostream Output(Result.Output);
  llvm::raw_string_ostream Errors(Result.Errors);
  Result.Status =
      executePlan(J, *createProcessRunner(/*Verbose=*/false, "own", Main),
                  /*Slots=*/1, Output, Errors);
  return Result;
}

} // namespace

TEST(Executor, RunsSideBySideButPrintsInOrder) {
  FakeRunner Runner;
  EXPECT_EQ(Runner.execute({{{"waits"}, {}, {"a"}},
                            {{"releases"}, {}, {"b"}},
                            {{"joins"}, {"a", "b"}, {}}}),
            0);
  EXPECT_THAT(Runner.Ran, ElementsAre("releases", "waits", "joins"));
  EXPECT_EQ(Runner.Printed, "waits;releases;joins;");
}

TEST(Executor, AFailureStopsOnlyWhatDependsOnIt) {
  FakeRunner Runner;
  EXPECT_EQ(Runner.execute({{{"bad"}, {}, {"a.bc"}, "compile a", 0},
                            {{"bad too"}, {}, {"a2.bc"}, "", 0},
                            {{"pack"}, {"a.bc"}, {"a.o"}, "", 0},
                            {{"other"}, {}, {"b.o"}, "", 1},
                            {{"link"}, {"a.o", "b.o"}, {"app"}, "", 2}}),
            3);
  EXPECT_THAT(Runner.Ran, UnorderedElementsAre("bad", "bad too", "other"));
  EXPECT_EQ(Runner.Printed, "bad;note: cannot compile a\nother;");
  EXPECT_THAT(Runner.Discarded, UnorderedElementsAre("a.bc", "a2.bc", "a.o"));
}

TEST(Executor, KeepsAUnitsOutputsOnlyOnceAllAreMade) {
  FakeRunner Runner;
  EXPECT_EQ(Runner.execute({{{"pack"}, {}, {"a.o"}, "", 0},
                            {{"merge"}, {"a.o"}, {"a.d"}, "", 0},
                            {{"bad"}, {"a.d"}, {"app"}, "", 1}}),
            3);
  EXPECT_EQ(Runner.Kept,
            (std::map<std::string, size_t>{{"a.o", 2}, {"a.d", 2}}));
}

TEST(Executor, RunsNoMoreJobsThanItHasSlots) {
  FakeRunner Runner;
  EXPECT_EQ(Runner.execute(Plan(5, {{"job"}, {}, {}})), 0);
  EXPECT_EQ(Runner.Ran.size(), 5U);
  EXPECT_EQ(Runner.MostAtOnce, 2);
}

TEST(Executor, AJobThatIsAskedForStartsBesideTheOneThatAsks) {
  FakeRunner Runner;
  EXPECT_EQ(Runner.execute({{{"asks"}, {}, {"need"}},
                            {{"releases"}, {}, {"b"}, "", 0, "need"}}),
            0);
  EXPECT_THAT(Runner.Ran, ElementsAre("releases", "asks"));
}

TEST(Executor, AnEarlierCommandsRequestCountsForNothing) {
  FakeRunner Runner;
  Runner.Filled = {"need", "b"};
  EXPECT_EQ(Runner.execute({{{"first"}, {}, {"need"}},
                            {{"spare"}, {}, {"b"}, "", 0, "need"},
                            {{"joins"}, {"b"}, {}}}),
            0);
  EXPECT_THAT(Runner.Ran, ElementsAre("first", "joins"));
  EXPECT_THAT(Runner.Filled, testing::IsEmpty());
}

TEST(ProcessRunner, PassesArgumentsAsTheyAre) {
  JobResult Result = run({{"/bin/echo", "$HOME; 'a  b'"}, {}, {}});
  EXPECT_EQ(Result.Status, 0);
  EXPECT_EQ(Result.Output, "$HOME; 'a  b'\n");
}

TEST(ProcessRunner, MovesALongCommandToAResponseFile) {
  Job Long = {{"/bin/echo"}, {}, {}};
  Long.Argv.resize(100000, std::string(100, 'x'));
  EXPECT_THAT(run(Long).Output, testing::StartsWith("@"));
}

TEST(ProcessRunner, NamesAProgramThatIsMissing) {
  JobResult Result = run({{"/no/such/tool"}, {}, {}});
  EXPECT_EQ(Result.Status, 1);
  EXPECT_THAT(Result.Errors, testing::HasSubstr("'/no/such/tool' failed"));
}

TEST(ProcessRunner, RunsItsOwnJobInACopyOfTheProcess) {
  JobResult Result =
      run({{"own", "word"}, {}, {}}, [](llvm::ArrayRef<const char *> Argv) {
        llvm::outs() << Argv[1];
        llvm::errs() << Argv[0];
        return 7;
      });
  EXPECT_EQ(Result.Status, 7);
  EXPECT_EQ(Result.Output, "word");
  EXPECT_EQ(Result.Errors, "own");
}

TEST(ProcessRunner, OutlivesItsOwnJob) {
  JobResult Result = run({{"own"}, {}, {}}, [](llvm::ArrayRef<const char *>) {
    return std::raise(SIGKILL);
  });
  EXPECT_EQ(Result.Status, 1);
  EXPECT_THAT(Result.Errors, testing::HasSubstr("'own' failed: Killed"));
}
