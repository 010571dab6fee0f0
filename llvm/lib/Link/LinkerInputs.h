//===- LinkerInputs.h - The files that a linker reads -----------*- C++ -*-===//

#ifndef SCYTHE_LINK_LINKERINPUTS_H
#define SCYTHE_LINK_LINKERINPUTS_H

#include "scythe/Link/HostLink.h"

namespace scythe {

struct LinkerInput {
  HostObject Object;
  /// In an archive, or between --start-lib and --end-lib.
  bool IsInLibrary;
  /// Until a trial link tells, false if it is in a library or a script names
  /// it.
  bool IsTaken;
  bool HoldsDeviceCode;
};

struct LinkerInputs {
  /// Every object, and every member of the archives that hold device code.
  std::vector<LinkerInput> Objects;
  /// Why each archive that seems to hold device code cannot be read, and each
  /// limit that the command passes.
  std::vector<std::string> Problems;
};

/// Follows libraries, response files, scripts and objects' own requests. It
/// resolves no symbol.
LinkerInputs findLinkerInputs(const HostLink &Link);

/// Runs \p Link with tracing, and sets IsTaken on what it takes. Errors that
/// the linker explains are left for the real one to report.
llvm::Error runTrialLink(const HostLink &Link,
                         llvm::MutableArrayRef<LinkerInput> Inputs,
                         bool Verbose);

} // namespace scythe

#endif
