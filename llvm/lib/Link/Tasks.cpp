//===- Tasks.cpp - Run LLVM on several threads, safely --------------------===//

#include "scythe/Link/Tasks.h"

#include "scythe/Support/Files.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/ThreadPool.h"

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

Error scythe::runTasks(ArrayRef<Task> Tasks, unsigned Threads) {
  ScopedFatalErrorHandler FatalErrors(handleFatalError);
  CrashRecoveryContext::Enable();
  std::vector<Problems> Found(Tasks.size());
  DefaultThreadPool Pool(hardware_concurrency(Threads));
  for (size_t Index : seq(Tasks.size()))
    Pool.async([&, Index] { Found[Index] = runGuarded(Tasks[Index]); });
  Pool.wait();
  CrashRecoveryContext::Disable();

  Error Result = Error::success();
  StringSet<> Seen;
  for (Problems &OfTask : Found)
    for (std::unique_ptr<ErrorInfoBase> &Each : OfTask)
      if (Seen.insert(Each->message()).second)
        Result = joinErrors(std::move(Result), Error(std::move(Each)));
  return Result;
}
