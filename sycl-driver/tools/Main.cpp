//===- Main.cpp - The one executable --------------------------------------===//
//
// It is the driver, unless its first argument names one of the driver's jobs.
//
//===----------------------------------------------------------------------===//

#include "scythe/Driver/Tools.h"
#include "scythe/Frontend/Compiler.h"
#include "scythe/Target/CodeGen.h"

#include "clang/Driver/Driver.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace scythe;

static int runStockClang(ArrayRef<const char *> Args) {
  SmallVector<StringRef> Argv = {SCYTHE_LLVM_BIN_DIR "/clang"};
  append_range(Argv, Args);
  return sys::ExecuteAndWait(Argv[0], Argv);
}

/// \p Args follow "-cc1".
static int runSYCLPass(ArrayRef<const char *> Args, const char *Executable) {
  StringRef Report = Args.front();
  bool HasReport = Report.consume_front("--kernel-report=");
  bool Succeeded = runFrontend(Args.drop_front(HasReport ? 1 : 0),
                               HasReport ? Report : "", Executable);
  return Succeeded ? 0 : 1;
}

static Expected<int> run(SmallVectorImpl<const char *> &Argv,
                         BumpPtrAllocator &Storage) {
  using namespace clang::driver;
  bool IsCL = IsClangCL(getDriverMode(Argv[0], ArrayRef(Argv).drop_front()));
  if (Error E = expandResponseFiles(Argv, IsCL, Storage))
    return E;

  std::string Executable =
      sys::fs::getMainExecutable(Argv[0], reinterpret_cast<void *>(&run));
  ArrayRef<const char *> Args = ArrayRef(Argv).drop_front();
  StringRef Job = Args.empty() ? "" : Args.front();
  if (isOwnJob(Job)) {
    if (Error E = runOwnJob(Job, Args.drop_front()))
      return E;
    return 0;
  }
  if (!Job.starts_with("-cc1"))
    return runDriver(Argv, Executable);
  if (none_of(Args,
              [](StringRef Arg) { return Arg.starts_with("-fsycl-is-"); }))
    return runStockClang(Args);
  return runSYCLPass(Args.drop_front(), Executable.c_str());
}

int main(int Argc, char **Argv) {
  InitLLVM Init(Argc, Argv);
  initializeTargets();
  BumpPtrAllocator Storage;
  SmallVector<const char *> Args(Argv, Argv + Argc);
  Expected<int> Status = run(Args, Storage);
  if (Status)
    return *Status;
  handleAllErrors(Status.takeError(), [&](const ErrorInfoBase &Info) {
    WithColor::error(errs(), sys::path::filename(Argv[0]))
        << Info.message() << '\n';
  });
  return 1;
}
