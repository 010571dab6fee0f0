//===- EarlyCDNA3.h - gfx940 and gfx941 -------------------------*- C++ -*-===//
//
// LLVM 22 has neither. Up to LLVM 19, their code differed from gfx942's in the
// cache bits of stores and in the processor's name, and in nothing else.
//
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_TARGET_AMDGCN_EARLYCDNA3_H
#define SCYTHE_TARGET_AMDGCN_EARLYCDNA3_H

#include "scythe/Target/DeviceTable.h"
#include "llvm/ADT/StringRef.h"

#include <string>

namespace scythe {

/// Sets sc0 and sc1 on each store to global, flat or scratch memory.
std::string forceCacheBitsOnStores(llvm::StringRef Assembly);

/// Makes a code object for Dev.Processor one for \p Dev.
void relabelAsEarlyCDNA3(std::string &CodeObject, const Device &Dev);

} // namespace scythe

#endif
