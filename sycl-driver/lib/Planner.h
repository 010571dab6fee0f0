//===- Planner.h - Clang's jobs, with SYCL's added --------------*- C++ -*-===//
//
// Clang's driver plans the host's jobs, knowing nothing of SYCL. The planner
// copies them, and turns each C++ compilation and each link into several.
//
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_PLANNER_H
#define SCYTHE_PLANNER_H

#include "scythe/Driver/Job.h"
#include "scythe/Driver/Options.h"
#include "clang/Driver/Types.h"

namespace clang::driver {
class Command;
class Compilation;
} // namespace clang::driver

namespace scythe {

struct PlanContext {
  clang::driver::Compilation &Host;
  const Options &Opts;
  /// This program. Its installation has include/ and lib/ beside bin/.
  std::string Executable;
  Plan Jobs = {};

  /// An error, after which no job runs.
  void refuse(const llvm::Twine &Message) const;
  std::string installedPath(llvm::StringRef Relative) const;
  /// Where --save-temps puts the files that are named after \p Stem.
  std::string savedPath(llvm::StringRef Stem) const;
  /// A temporary file, or "Stem-Role.Suffix" with --save-temps.
  std::string intermediateFile(llvm::StringRef Stem, llvm::StringRef Role,
                               llvm::StringRef Suffix) const;
};

/// Starts no process. -### prints what this returns.
Plan planJobs(clang::driver::Compilation &Host, const Options &Opts,
              llvm::StringRef Executable);

Job copyJob(const clang::driver::Command &Cmd);
/// Adds a compiler's to its outputs, so that it goes with them on a failure.
void listDependencyFile(Job &J);
bool compilesCXX(const clang::driver::Command &Cmd);
bool isLink(const clang::driver::Command &Cmd);

/// Those that follow "-cc1".
llvm::ArrayRef<std::string> cc1Arguments(const Job &J);

/// \p HostJob is a copy of \p Cmd.
void planCompile(PlanContext &Context, const clang::driver::Command &Cmd,
                 Job HostJob);
/// -fsycl-device-only. \p Stem is that of the user's file.
void planDeviceOnly(PlanContext &Context, const Job &HostJob,
                    clang::driver::types::ID OutputType, llvm::StringRef Stem);
void planLink(PlanContext &Context, const clang::driver::Command &Cmd,
              Job HostJob);

/// Device code is linked whether or not the command says -fsycl.
bool linksDeviceCode(const clang::driver::Compilation &Host);

} // namespace scythe

#endif
