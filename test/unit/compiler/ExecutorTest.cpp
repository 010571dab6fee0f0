#include "scythe/Driver/Job.h"
#include "llvm/Support/raw_ostream.h"

#include <gmock/gmock.h>

#include <future>
#include <mutex>

using namespace scythe;
using testing::ElementsAre;
using testing::UnorderedElementsAre;

namespace {

/// A job prints its name, and fails if that starts with "bad".
class FakeRunner : public JobRunner {
public:
  JobResult run(const Job &J) override {
    const std::string &Name = J.Argv[0];
    if (Name == "waits")
      Released.get_future().wait();
    std::scoped_lock Lock(Mutex);
    Ran.push_back(Name);
    if (Name == "releases")
      Released.set_value();
    return {llvm::StringRef(Name).starts_with("bad") ? 3 : 0, "", Name + ";"};
  }

  void discard(llvm::StringRef Path) override {
    Discarded.push_back(Path.str());
  }

  int execute(const Plan &Jobs) {
    llvm::raw_string_ostream OS(Printed);
    return executePlan(Jobs, *this, /*Threads=*/2, llvm::nulls(), OS);
  }

  std::vector<std::string> Ran;
  std::vector<std::string> Discarded;
  std::string Printed;

private:
  std::mutex Mutex;
  std::promise<void> Released;
};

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
  EXPECT_THAT(Runner.Discarded, ElementsAre("a.bc", "a2.bc", "a.o"));
}

TEST(ProcessRunner, PassesArgumentsAsTheyAre) {
  JobResult Result = createProcessRunner(/*Verbose=*/false)
                         ->run({{"/bin/echo", "$HOME; 'a  b'"}, {}, {}});
  EXPECT_EQ(Result.Status, 0);
  EXPECT_EQ(Result.Output, "$HOME; 'a  b'\n");
}

TEST(ProcessRunner, MovesALongCommandToAResponseFile) {
  Job Long = {{"/bin/echo"}, {}, {}};
  Long.Argv.resize(100000, std::string(100, 'x'));
  EXPECT_THAT(createProcessRunner(/*Verbose=*/false)->run(Long).Output,
              testing::StartsWith("@"));
}

TEST(ProcessRunner, NamesAProgramThatIsMissing) {
  JobResult Result =
      createProcessRunner(/*Verbose=*/false)->run({{"/no/such/tool"}, {}, {}});
  EXPECT_LT(Result.Status, 0);
  EXPECT_THAT(Result.Errors, testing::HasSubstr("'/no/such/tool' failed"));
}
