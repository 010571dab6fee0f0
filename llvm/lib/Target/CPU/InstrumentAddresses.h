//===- InstrumentAddresses.h - AddressSanitizer's checks --------*- C++ -*-===//

#ifndef SCYTHE_TARGET_CPU_INSTRUMENTADDRESSES_H
#define SCYTHE_TARGET_CPU_INSTRUMENTADDRESSES_H

namespace llvm {
class Module;
} // namespace llvm

namespace scythe {
class Backend;
} // namespace scythe

namespace scythe::cpu {

/// Adds the checks, if any function asks for them.
void instrumentAddresses(llvm::Module &M, const Backend &Target);

} // namespace scythe::cpu

#endif
