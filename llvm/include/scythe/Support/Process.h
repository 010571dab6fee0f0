//===- Process.h - Other programs, and signals ------------------*- C++ -*-===//

#ifndef SCYTHE_SUPPORT_PROCESS_H
#define SCYTHE_SUPPORT_PROCESS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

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

/// Never through a shell. What it prints is kept in memory, so that it can tell
/// of a full disk. Without \p Input, it shares this process's standard input.
/// An interrupt removes \p Outputs, which may be half written.
ProgramResult runProgram(llvm::ArrayRef<std::string> Argv,
                         std::optional<llvm::StringRef> Input = std::nullopt,
                         llvm::ArrayRef<std::string> Outputs = {});

/// From now on, a signal that ends this process first ends the programs that it
/// runs, and then removes temporary directories and the files of
/// llvm::sys::RemoveFileOnSignal().
void cleanUpOnInterrupt();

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
