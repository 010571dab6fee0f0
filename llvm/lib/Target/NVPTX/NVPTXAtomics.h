//===- NVPTXAtomics.h - Atomics in PTX --------------------------*- C++ -*-===//

#ifndef SCYTHE_TARGET_NVPTX_NVPTXATOMICS_H
#define SCYTHE_TARGET_NVPTX_NVPTXATOMICS_H

#include "scythe/IR/Primitives.h"
#include "scythe/Target/DeviceTable.h"

namespace scythe {

llvm::Value *emitNVPTXAtomic(llvm::IRBuilderBase &B, const AtomicOperation &Op,
                             const Device &Dev);

} // namespace scythe

#endif
