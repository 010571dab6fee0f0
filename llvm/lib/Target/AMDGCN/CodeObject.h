//===- CodeObject.h - The metadata of an HSA code object --------*- C++ -*-===//

#ifndef SCYTHE_TARGET_AMDGCN_CODEOBJECT_H
#define SCYTHE_TARGET_AMDGCN_CODEOBJECT_H

#include "scythe/Format/ImageFormat.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"

namespace scythe {

/// By the name of the kernel.
llvm::Expected<llvm::StringMap<format::ResourceUsage>>
readResourceUsage(llvm::StringRef CodeObject);

} // namespace scythe

#endif
