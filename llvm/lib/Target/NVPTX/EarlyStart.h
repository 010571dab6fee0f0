//===- EarlyStart.h - Programmatic dependent launch -------------*- C++ -*-===//

#ifndef SCYTHE_TARGET_NVPTX_EARLYSTART_H
#define SCYTHE_TARGET_NVPTX_EARLYSTART_H

#include "scythe/IR/Kernel.h"
#include "scythe/Target/DeviceTable.h"

namespace scythe {

/// Makes \p Entry begin by waiting for the kernels before it, where \p Dev can.
/// The GPU may then set it up while those end, which hides the gap between
/// them.
void allowEarlyStart(llvm::Function &Entry, const Device &Dev);

} // namespace scythe

#endif
