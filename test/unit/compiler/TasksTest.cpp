#include "scythe/Link/Tasks.h"
#include "llvm/IR/LLVMContext.h"

#include <gtest/gtest.h>

#include <csignal>

using namespace llvm;
using namespace scythe;

static Task failing(StringRef Message) {
  return {"", [=](LLVMContext &) { return createStringError(Message); }};
}

TEST(Tasks, TellEachErrorOnce) {
  EXPECT_EQ(toString(runTasks({failing("a"), failing("b"), failing("a")}, 2)),
            "a\nb");
}

TEST(Tasks, StartTheCostliestFirstButTellErrorsInOrder) {
  std::string Started;
  auto Costing = [&](const char *Name, uint64_t Cost) -> Task {
    auto Run = [&, Name](LLVMContext &) {
      Started += Name;
      return createStringError(Name);
    };
    return {"", Run, Cost};
  };
  EXPECT_EQ(toString(runTasks(
                {Costing("a", 1), Costing("b", 5), Costing("c", 1)}, 1)),
            "a\nb\nc");
  EXPECT_EQ(Started, "bac");
}

TEST(Tasks, SurviveWhatLLVMDoesOnBadInput) {
  bool LastRan = false;
  std::vector<Task> Tasks = {
      {"select",
       [](LLVMContext &) -> Error { reportFatalInternalError("no pattern"); }},
      {"allocate",
       [](LLVMContext &) {
         std::raise(SIGSEGV);
         return Error::success();
       }},
      {"lower",
       [](LLVMContext &Context) {
         Context.emitError("unsupported");
         return Error::success();
       }},
      {"finish", [&](LLVMContext &) {
         LastRan = true;
         return Error::success();
       }}};
  EXPECT_EQ(toString(runTasks(Tasks, 1)), "cannot select: no pattern\n"
                                          "cannot allocate: LLVM crashed\n"
                                          "cannot lower: unsupported");
  EXPECT_TRUE(LastRan);
}
