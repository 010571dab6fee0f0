//===- DeviceArguments.h - A device pass's -cc1 arguments -------*- C++ -*-===//

#ifndef SCYTHE_DEVICEARGUMENTS_H
#define SCYTHE_DEVICEARGUMENTS_H

#include "scythe/Target/DeviceTable.h"
#include "llvm/ADT/ArrayRef.h"

#include <string>
#include <vector>

namespace scythe {

/// \p HostArgs follow "-cc1", here and below. With no -O, kernels are optimised
/// unless there is a -g.
unsigned deviceOptLevel(llvm::ArrayRef<std::string> HostArgs);

/// The same includes, macros and language as the host's pass, with no action
/// and no output.
std::vector<std::string>
deriveDeviceArguments(llvm::ArrayRef<std::string> HostArgs, const Device &Dev);

/// \p HostArgs, changed to check the source and write nothing, not even a
/// warning.
std::vector<std::string>
deriveSyntaxOnlyArguments(llvm::ArrayRef<std::string> HostArgs);

} // namespace scythe

#endif
