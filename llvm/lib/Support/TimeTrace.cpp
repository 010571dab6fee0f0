//===- TimeTrace.cpp - LLVM's time profiler, on several threads -----------===//

#include "scythe/Support/TimeTrace.h"

#include "scythe/Support/Files.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/TimeProfiler.h"
#include "llvm/Support/raw_ostream.h"

#include <optional>

using namespace llvm;
using namespace scythe;

/// Set while the process is traced. LLVM keeps its own for each thread.
static std::optional<unsigned> Granularity;

Error scythe::traceProcess(StringRef Path, unsigned Microseconds,
                           function_ref<Error()> Work) {
  Granularity = Microseconds;
  timeTraceProfilerInitialize(Microseconds, "");
  Error Problems = Work();
  SmallString<0> Trace;
  raw_svector_ostream OS(Trace);
  if (!Problems)
    timeTraceProfilerWrite(OS);
  timeTraceProfilerCleanup();
  Granularity.reset();
  return Problems ? std::move(Problems) : writeFile(Path, Trace);
}

void scythe::traceThread(function_ref<void()> Work) {
  if (!Granularity)
    return Work();
  timeTraceProfilerInitialize(*Granularity, "");
  Work();
  timeTraceProfilerFinishThread();
}
