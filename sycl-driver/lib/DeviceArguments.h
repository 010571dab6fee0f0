//===- DeviceArguments.h - A device pass's -cc1 arguments -------*- C++ -*-===//

#ifndef SCYTHE_DEVICEARGUMENTS_H
#define SCYTHE_DEVICEARGUMENTS_H

#include "scythe/Driver/Options.h"
#include "llvm/ADT/ArrayRef.h"

#include <string>
#include <vector>

namespace scythe {

/// The arguments follow "-cc1", here and below. With no -O, kernels are
/// optimised unless there is a -g.
unsigned deviceOptLevel(llvm::ArrayRef<std::string> Args);

/// The same includes, macros and language as the host's pass, with no action
/// and no output.
std::vector<std::string>
deriveDeviceArguments(llvm::ArrayRef<std::string> HostArgs,
                      const TargetRequest &Target, const Options &Opts);

/// Those that make a pass write a dependency file.
std::vector<std::string>
dependencyArguments(llvm::ArrayRef<std::string> HostArgs);

/// \p HostArgs, changed to check the source and write nothing, not even a
/// warning.
std::vector<std::string>
deriveSyntaxOnlyArguments(llvm::ArrayRef<std::string> HostArgs);

} // namespace scythe

#endif
