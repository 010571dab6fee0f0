//===- DeviceCode.h - Device bitcode in object files ------------*- C++ -*-===//
//
// An object holds one llvm::object::OffloadBinary for each device pass, in the
// section .llvm.offloading. docs/formats.md describes its strings.
//
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_OBJECT_DEVICECODE_H
#define SCYTHE_OBJECT_DEVICECODE_H

#include "scythe/Object/HostFile.h"
#include "scythe/Object/KernelReport.h"
#include "scythe/Target/DeviceCatalog.h"

namespace scythe {

/// Objects outlive releases: a change to what they hold needs a new version,
/// and the old one must still be read.
inline constexpr unsigned ObjectFormatVersion = 4;

inline constexpr llvm::StringLiteral DeviceCodeSection = ".llvm.offloading";

/// -fsycl-device-code-split.
enum class SplitMode : uint8_t { PerSource, PerKernel, Off };
std::optional<SplitMode> parseSplitMode(llvm::StringRef Name);
llvm::StringRef splitModeName(SplitMode Mode);

/// What one source file gave for one target.
struct DeviceCode {
  const Device *Dev = nullptr;
  /// The user's file that holds it: "a.o" or "lib.a(a.o)". Not stored.
  std::string Container;
  /// In an archive, and left there by the host's link. Not stored.
  bool IsSpare = false;
  std::string Source;
  unsigned OptLevel = 2;
  SplitMode Split = SplitMode::PerSource;
  std::vector<std::string> BackendOptions;
  /// 0 for the target's default.
  unsigned CodeObjectVersion = 0;
  /// WarningOptions::silencers(), for the warnings that come at the link.
  std::vector<std::string> Silencers;
  std::vector<KernelDescription> Kernels;
  /// The functions and device_globals that device code of other files may use.
  std::vector<std::string> Exports;
  /// As in the host's KernelReport.
  std::map<std::string, std::string> Aliases;
  bool IsArchSpecific = false;
  /// The targets that one pass serves share it. Null if the object holds the
  /// kernels' finished images.
  std::shared_ptr<const std::string> Bitcode;
};

llvm::Expected<std::vector<std::string>> findExports(llvm::StringRef Bitcode);

/// The contents of the section. Targets that share bitcode must be neighbours.
llvm::Expected<std::string> packDeviceCode(llvm::ArrayRef<DeviceCode> Code);

/// Returns the ELF or COFF object \p Object with \p Packed added.
llvm::Expected<std::string> embedInObject(llvm::StringRef Object,
                                          llvm::StringRef Packed);

/// For what cannot be parsed: a damaged file, or assembly.
bool mentionsDeviceCode(llvm::StringRef Bytes);
bool holdsDeviceCode(const HostObject &Object);

llvm::Expected<std::vector<DeviceCode>> readDeviceCode(const HostObject &Object,
                                                       DeviceCatalog &Catalog);
/// Of all that readHostObjects() finds.
llvm::Expected<std::vector<DeviceCode>> readDeviceCode(llvm::StringRef Path,
                                                       DeviceCatalog &Catalog);

} // namespace scythe

#endif
