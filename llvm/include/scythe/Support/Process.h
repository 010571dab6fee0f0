//===- Process.h - Other programs, and signals ------------------*- C++ -*-===//

#ifndef SCYTHE_SUPPORT_PROCESS_H
#define SCYTHE_SUPPORT_PROCESS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

#include <chrono>
#include <memory>
#include <optional>
#include <string>

namespace scythe {

struct ProgramResult {
  int Status = 0;
  std::string Output;
  std::string Errors;
  /// Set if it crashed or did not start, and Status is then negative.
  std::string Problem = {};
};

/// Another process. What it prints is kept in memory, so that it can tell of a
/// full disk.
class Program {
public:
  /// Without \p Input, it shares this process's standard input. An interrupt
  /// removes \p Outputs, which may be half written.
  explicit Program(std::optional<llvm::StringRef> Input = std::nullopt,
                   llvm::ArrayRef<std::string> Outputs = {});
  Program(const Program &) = delete;
  Program &operator=(const Program &) = delete;
  ~Program();

  /// Never through a shell.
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
  struct State;
  std::unique_ptr<State> Self;
};

/// Returns once some program may have ended, and after \p Limit at the latest.
void awaitAnyProgram(std::chrono::milliseconds Limit);

ProgramResult runProgram(llvm::ArrayRef<std::string> Argv,
                         std::optional<llvm::StringRef> Input = std::nullopt);

/// From now on, a signal that ends this process first ends the programs that it
/// runs, and then removes temporary directories and the files of
/// llvm::sys::RemoveFileOnSignal().
void cleanUpOnInterrupt();

/// Adds a file to those. A copy of this process leaves it alone.
void removeOnInterrupt(llvm::StringRef Path);

/// It goes with all that it holds, so a program that was killed leaves nothing.
class TemporaryDirectory {
public:
  static llvm::Expected<std::unique_ptr<TemporaryDirectory>> create();
  TemporaryDirectory(const TemporaryDirectory &) = delete;
  TemporaryDirectory &operator=(const TemporaryDirectory &) = delete;
  ~TemporaryDirectory();

  const std::string Path;

private:
  explicit TemporaryDirectory(llvm::StringRef Path) : Path(Path) {}
};

} // namespace scythe

#endif
