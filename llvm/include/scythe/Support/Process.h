//===- Process.h - Other programs -------------------------------*- C++ -*-===//

#ifndef SCYTHE_SUPPORT_PROCESS_H
#define SCYTHE_SUPPORT_PROCESS_H

#include "scythe/Support/OpenFile.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

#include <chrono>
#include <optional>
#include <string>

namespace scythe {

class BlockedSignals;

struct ProgramResult {
  /// Negative if it crashed or did not start.
  int Status = 0;
  std::string Output;
  std::string Errors;
  /// Set if it failed and could not, or did not, say why.
  std::string Problem = {};
};

/// Another process, which is killed if this one dies. What it prints is kept in
/// memory, so that it can tell of a full disk.
class Program {
public:
  /// It reads \p Text, or else shares this process's standard input.
  explicit Program(std::optional<llvm::StringRef> Text = std::nullopt);

  /// Never through a shell. The thread that starts it must also finish it.
  void start(llvm::ArrayRef<std::string> Argv);
  /// Runs \p Main in a copy of this process, which saves loading LLVM again. No
  /// other thread may be at work.
  void start(llvm::function_ref<int()> Main);
  /// Runs \p Main to its end in this very process.
  void run(llvm::function_ref<int()> Main);

  bool hasEnded() const;
  /// Waits for it to end.
  ProgramResult finish();

private:
  void redirect() const;
  void prepareChild(pid_t Parent) const;
  /// Returns the cause if it fails, and 0 otherwise.
  int spawn(const char *Path, char *const *Argv, const BlockedSignals &Blocked);

  OpenFile Input, Output, Errors;
  /// Positive if it started.
  pid_t Process = 0;
  ProgramResult Result = {-1, "", ""};
};

/// Looks for a name without a slash on PATH, and never in the working
/// directory.
llvm::Expected<std::string> findProgram(llvm::StringRef Name);

ProgramResult runProgram(llvm::ArrayRef<std::string> Argv);

/// One line, as Clang prints a job.
std::string formatCommand(llvm::ArrayRef<std::string> Argv);

/// Returns once some program may have ended, and after \p Limit at the latest.
void awaitAnyProgram(std::chrono::milliseconds Limit);

/// For a signal handler in a process with one thread. They apply to every
/// program that is not finished.
void askProgramsToEnd();
void killPrograms();

} // namespace scythe

#endif
