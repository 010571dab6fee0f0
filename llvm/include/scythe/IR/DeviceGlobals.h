//===- DeviceGlobals.h - Variables of type device_global --------*- C++ -*-===//
//
// The runtime knows a device_global by the address of the host's object, whose
// bytes are the initial value. So the host's linker and loader decide which
// declarations are one variable, and no image holds any.
//
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_IR_DEVICEGLOBALS_H
#define SCYTHE_IR_DEVICEGLOBALS_H

#include "llvm/ADT/StringRef.h"

#include <cstdint>
#include <optional>
#include <string>

namespace llvm {
class GlobalValue;
class GlobalVariable;
} // namespace llvm

namespace scythe {

void markDeviceGlobal(llvm::GlobalVariable &Variable, uint64_t Size);
bool isDeviceGlobal(const llvm::GlobalValue &Global);
/// Whether it is the definition that other files' declarations refer to.
bool isExportedDeviceGlobal(const llvm::GlobalValue &Global);

/// The host's object for a device_global.
struct HostVariable {
  enum ScopeKind : uint8_t { Visible, Hidden, OneFile };

  /// For OneFile, just a key that is unique in the link.
  std::string Symbol;
  ScopeKind Scope = Visible;
  uint64_t Size = 0;
  uint64_t Alignment = 1;
  /// Set unless host code is sure to define it: a compiler leaves out an inline
  /// variable that only kernels use. Zeroes at the end are left off.
  std::optional<std::string> InitialValue;

  /// \p Variable must have been through bindToHost().
  static HostVariable of(llvm::GlobalVariable &Variable);
};

/// Records the host's object for \p Variable, in a form that renaming and
/// internalising keep.
void bindToHost(llvm::GlobalVariable &Variable, llvm::StringRef Symbol,
                HostVariable::ScopeKind Scope);

/// Makes it a declaration.
void dropDefinition(llvm::GlobalVariable &Variable);

} // namespace scythe

#endif
