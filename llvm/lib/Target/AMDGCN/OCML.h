//===- OCML.h - ROCm's maths library ----------------------------*- C++ -*-===//

#ifndef SCYTHE_TARGET_AMDGCN_OCML_H
#define SCYTHE_TARGET_AMDGCN_OCML_H

#include "scythe/Target/BuildSettings.h"
#include "llvm/ADT/StringRef.h"

namespace llvm {
class Module;
} // namespace llvm

namespace scythe {

inline constexpr llvm::StringLiteral OCMLPrefix = "__ocml_";

/// The path of ocml.bc, or "".
std::string findOCML(const ToolSettings &Tools);

llvm::Error linkOCML(llvm::Module &M, llvm::StringRef Path, const Device &Dev,
                     unsigned CodeObjectVersion);

} // namespace scythe

#endif
