//===- Tasks.h - Run LLVM on several threads, safely ------------*- C++ -*-===//

#ifndef SCYTHE_LINK_TASKS_H
#define SCYTHE_LINK_TASKS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <functional>

namespace llvm {
class LLVMContext;
} // namespace llvm

namespace scythe {

class Progress;

struct Task {
  /// Completes "cannot ...", for a failure inside LLVM.
  std::string Purpose;
  std::function<llvm::Error(llvm::LLVMContext &)> Run;
  /// Those that cost most start first, so that the threads end together.
  uint64_t Cost = 0;
};

/// Gives each task its own context. A crash or a fatal error in one becomes its
/// error. Errors come in the order of the tasks, each message once: most faults
/// show on every target.
///
/// At most \p Threads run at once (0 for one on each core), and no more than
/// make's jobserver allows.
llvm::Error runTasks(llvm::ArrayRef<Task> Tasks, unsigned Threads,
                     Progress *Meter = nullptr);

} // namespace scythe

#endif
