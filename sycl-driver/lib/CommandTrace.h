//===- CommandTrace.h - One time trace for all jobs -------------*- C++ -*-===//
//
// For -ftime-trace, each job that can writes a trace of its own. The driver
// times the rest, and joins them all on one time line.
//
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_COMMANDTRACE_H
#define SCYTHE_COMMANDTRACE_H

#include "scythe/Driver/Job.h"

#include <map>

namespace clang::driver {
class Compilation;
} // namespace clang::driver

namespace scythe {

class CommandTrace {
public:
  /// Has \p Jobs write their parts, if the command asks for a trace.
  CommandTrace(const clang::driver::Compilation &Host, Plan &Jobs);

  /// The result also notes when each job starts and ends.
  std::unique_ptr<JobRunner> watch(std::unique_ptr<JobRunner> Runner);
  /// Once the jobs have succeeded.
  llvm::Error write() const;

  struct Part {
    std::string Title;
    /// The job's own trace, if it writes one.
    std::string Path;
    /// In microseconds of the system's clock. 0 if the job did not run.
    int64_t Start = 0;
    int64_t End = 0;
  };

private:
  std::map<const Job *, Part> Parts;
  /// Without a link, each source file has its own, as with stock Clang.
  std::map<std::string, std::vector<const Part *>> Traces;
};

} // namespace scythe

#endif
