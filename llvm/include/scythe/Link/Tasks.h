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

struct Task {
  /// Completes "cannot ...", for a failure inside LLVM.
  std::string Purpose;
  std::function<llvm::Error(llvm::LLVMContext &)> Run;
};

/// Gives each task its own context. A crash or a fatal error in one becomes its
/// error. Errors come in the order of the tasks, each message once: most faults
/// show on every target.
llvm::Error runTasks(llvm::ArrayRef<Task> Tasks, unsigned Threads);

} // namespace scythe

#endif
