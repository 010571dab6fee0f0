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

static std::vector<std::string> runGuarded(const Task &T) {
  Complaint.clear();
  std::vector<std::string> Messages;
  bool Survived = CrashRecoveryContext().RunSafely([&] {
    LLVMContext Context;
    Context.setDiagnosticHandlerCallBack(handleDiagnostic);
    handleAllErrors(T.Run(Context), [&](const ErrorInfoBase &Info) {
      Messages.push_back(Info.message());
    });
  });
  if (!Survived && Complaint.empty())
    Complaint = "LLVM crashed";
  if (!Complaint.empty())
    return {"cannot " + T.Purpose + ": " + Complaint};
  return Messages;
}

Error scythe::runTasks(ArrayRef<Task> Tasks, unsigned Threads) {
  ScopedFatalErrorHandler FatalErrors(handleFatalError);
  CrashRecoveryContext::Enable();
  std::vector<std::vector<std::string>> Messages(Tasks.size());
  DefaultThreadPool Pool(hardware_concurrency(Threads));
  for (size_t Index : seq(Tasks.size()))
    Pool.async([&, Index] { Messages[Index] = runGuarded(Tasks[Index]); });
  Pool.wait();
  CrashRecoveryContext::Disable();

  Error Result = Error::success();
  StringSet<> Seen;
  for (const std::vector<std::string> &OfTask : Messages)
    for (const std::string &Message : OfTask)
      if (Seen.insert(Message).second)
        Result = joinErrors(std::move(Result), createStringError(Message));
  return Result;
}
