//===- DeviceCode.h - Device bitcode in object files ------------*- C++ -*-===//
//
// An object holds one llvm::object::OffloadBinary for each target, in the
// section .llvm.offloading. docs/formats.md describes its strings.
//
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_OBJECT_DEVICECODE_H
#define SCYTHE_OBJECT_DEVICECODE_H

#include "scythe/Object/KernelReport.h"
#include "scythe/Target/DeviceTable.h"

namespace scythe {

/// Objects outlive releases: a change to what they hold needs a new version,
/// and the old one must still be read.
inline constexpr unsigned ObjectFormatVersion = 1;

/// -fsycl-device-code-split.
enum class SplitMode : uint8_t { PerSource, PerKernel, Off };
std::optional<SplitMode> parseSplitMode(llvm::StringRef Name);
llvm::StringRef splitModeName(SplitMode Mode);

/// What one source file gave for one target.
struct DeviceCode {
  const Device *Dev = nullptr;
  /// The user's file that holds it: "a.o" or "lib.a(a.o)". Not stored.
  std::string Container;
  std::string Source;
  unsigned OptLevel = 2;
  SplitMode Split = SplitMode::PerSource;
  std::vector<std::string> BackendOptions;
  KernelReport Kernels;
  /// The functions that device code of other files may call.
  std::vector<std::string> Exports;
  std::string Bitcode;
};

llvm::Expected<std::vector<std::string>> findExports(llvm::StringRef Bitcode);

/// The contents of the section.
llvm::Expected<std::string> packDeviceCode(llvm::ArrayRef<DeviceCode> Code);

/// Returns the ELF object \p Object with \p Packed added.
llvm::Expected<std::string> embedInObject(llvm::StringRef Object,
                                          llvm::StringRef Packed);

/// Reads an object, a bitcode file or an archive. Other files hold none.
llvm::Expected<std::vector<DeviceCode>> readDeviceCode(llvm::StringRef Path);

} // namespace scythe

#endif
