//===- Targets.h - From flags to records of the device table ----*- C++ -*-===//

#ifndef SCYTHE_TARGETS_H
#define SCYTHE_TARGETS_H

#include "scythe/Driver/Options.h"

namespace scythe {

/// Sets the targets in \p Opts. The order of the flags never matters.
llvm::Error resolveTargets(const llvm::opt::ArgList &Args, Options &Opts);

} // namespace scythe

#endif
