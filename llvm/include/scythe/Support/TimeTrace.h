//===- TimeTrace.h - LLVM's time profiler, on several threads ---*- C++ -*-===//

#ifndef SCYTHE_SUPPORT_TIMETRACE_H
#define SCYTHE_SUPPORT_TIMETRACE_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace scythe {

/// Calls \p Work, and writes to \p Path each llvm::TimeTraceScope in it that
/// lasted at least \p Microseconds.
llvm::Error traceProcess(llvm::StringRef Path, unsigned Microseconds,
                         llvm::function_ref<llvm::Error()> Work);

/// Calls \p Work, the whole life of a new thread, as a part of any such trace.
void traceThread(llvm::function_ref<void()> Work);

} // namespace scythe

#endif
