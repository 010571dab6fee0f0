//===- Tasks.cpp - Run LLVM on several threads, safely --------------------===//

#include "scythe/Link/Tasks.h"

#include "scythe/Link/Progress.h"
#include "scythe/Support/Jobserver.h"
#include "scythe/Support/TimeTrace.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/Threading.h"

#include <atomic>

using namespace llvm;
using namespace scythe;

/// What LLVM reported to the task on this thread.
static thread_local std::string Complaint;

static void handleFatalError(void *, const char *Reason, bool) {
  Complaint = Reason;
  if (CrashRecoveryContext *Recovery = CrashRecoveryContext::GetCurrent())
    Recovery->HandleExit(1);
}

static void handleDiagnostic(const DiagnosticInfo *Info, void *) {
  std::string Text;
  raw_string_ostream OS(Text);
  DiagnosticPrinterRawOStream Printer(OS);
  if (Info->getSeverity() == DS_Error && Complaint.empty()) {
    Info->print(Printer);
    Complaint = StringRef(Text).trim();
  }
}

using Problems = std::vector<std::unique_ptr<ErrorInfoBase>>;

static Problems runGuarded(const Task &T) {
  Complaint.clear();
  Problems Found;
  bool Survived = CrashRecoveryContext().RunSafely([&] {
    LLVMContext Context;
    Context.setDiagnosticHandlerCallBack(handleDiagnostic);
    handleAllErrors(T.Run(Context), [&](std::unique_ptr<ErrorInfoBase> Each) {
      Found.push_back(std::move(Each));
    });
  });
  if (!Survived && Complaint.empty())
    Complaint = "LLVM crashed";
  if (!Complaint.empty()) {
    Found.clear();
    Found.push_back(std::make_unique<StringError>(
        "cannot " + T.Purpose + ": " + Complaint, inconvertibleErrorCode()));
  }
  return Found;
}

/// Calls \p Run with each index below \p Count, starting them in order.
static void runInParallel(size_t Count, unsigned Threads,
                          function_ref<void(size_t)> Run) {
  std::atomic<size_t> Next = 0;
  auto Work = [&] {
    for (size_t Index = Next++; Index < Count; Index = Next++)
      Run(Index);
  };
  size_t Workers = std::min<size_t>(
      hardware_concurrency(Threads).compute_thread_count(), Count);
  if (Workers <= 1)
    return Work();

  std::optional<Jobserver> Make = Jobserver::connect();
  auto Help = [&] {
    if (!Make)
      return Work();
    if (std::optional<char> Token = Make->acquire()) {
      Work();
      Make->release(*Token);
    }
  };
  std::vector<std::thread> Helpers(Workers - 1);
  for (std::thread &Helper : Helpers)
    Helper = std::thread([&] { traceThread(Help); });
  Work();
  if (Make)
    Make->stopWaiting();
  for (std::thread &Helper : Helpers)
    Helper.join();
}

Error scythe::runTasks(ArrayRef<Task> Tasks, unsigned Threads,
                       Progress *Meter) {
  auto Order = to_vector(seq(Tasks.size()));
  sort(Order, [&](size_t A, size_t B) {
    return std::pair(Tasks[B].Cost, A) < std::pair(Tasks[A].Cost, B);
  });

  ScopedFatalErrorHandler FatalErrors(handleFatalError);
  CrashRecoveryContext::Enable();
  std::vector<Problems> Found(Tasks.size());
  runInParallel(Tasks.size(), Threads, [&](size_t Turn) {
    Found[Order[Turn]] = runGuarded(Tasks[Order[Turn]]);
    if (Meter)
      Meter->advance();
  });
  CrashRecoveryContext::Disable();

  Error Result = Error::success();
  StringSet<> Seen;
  for (Problems &OfTask : Found)
    for (std::unique_ptr<ErrorInfoBase> &Each : OfTask)
      if (Seen.insert(Each->message()).second)
        Result = joinErrors(std::move(Result), Error(std::move(Each)));
  return Result;
}
